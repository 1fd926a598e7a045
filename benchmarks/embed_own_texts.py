"""Writes the vectors that ship. Run it after changing the standard questions or the router's examples.

python -m benchmarks.embed_own_texts
"""

import benchmarks.running  # noqa: F401 (sets Django up)
from chat import meaning
from chat.routing.intents import examples
from chat.standards.focus import focus_for
from chat.standards.standard import standards
from corpus import localmodels
from corpus.localmodels.precomputed import write_precomputed


def own_texts() -> list[str]:
    return [
        *(text for text, _ in examples().questions),
        *(meaning.gist(standard.asks) for standard in standards().values()),
        *(focus_for(standard).question_and_answer for standard in standards().values()),
    ]


def main() -> None:
    model, texts = localmodels.load(localmodels.EMBEDDER), own_texts()
    model.precomputed.clear()
    write_precomputed(localmodels.EMBEDDER, list(map(model.tokens, texts)), model.embed(texts))
    print(f"{len(texts)} texts")


if __name__ == "__main__":
    main()
