"""Fits the answer book's matcher and writes chat/standards/fitted.npz. Run it after changing the questions.

python -m benchmarks.fit_book
"""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace

import numpy as np

from . import running  # noqa: F401 (sets Django up)

# isort: split
from chat.standards import fitted
from chat.standards.fitted import Fitted, softmax, unit
from chat.standards.matching import plain
from chat.standards.signals import Index, Known, texts_of
from chat.standards.standard import Standard, standards
from corpus import localmodels
from corpus.language.words import terms

from .book import Labelled, labelled

DIMENSIONS, HIDDEN, FOLDS = 128, 6, 4
SAME_KIND = {"phone": "contact", "email": "contact", "link": "steps"}
# The book's wordings are as unlike as can be. A labelled message is nearer to what students send.
LABELLED_WEIGHT = 24
THINNED = 0.08

Case = tuple[str, str | None, str | None, float]
"""A text, the question that it means, a question to leave out of the book, and its weight."""
_vectors: dict[str, np.ndarray] = {}
chance = np.random.default_rng(0)


def embed(texts: Sequence[str]) -> np.ndarray:
    if new := list(set(texts) - set(_vectors)):
        _vectors.update(zip(new, localmodels.embed(new), strict=True))
    return np.array([_vectors[text] for text in texts])


def descend(weights: list[np.ndarray], gradients: Callable, steps: int, rate: float) -> None:
    """Adam, with one step size for each array, falling to nothing."""
    speed, size = [0.0] * len(weights), [0.0] * len(weights)
    for step in range(1, steps + 1):
        for n, gradient in enumerate(gradients()):
            speed[n], size[n] = 0.9 * speed[n] + 0.1 * gradient, 0.99 * size[n] + 0.01 * (gradient**2).mean()
            weights[n] -= rate * min(1, 2 - 2 * step / steps) * speed[n] / np.sqrt(size[n] / (1 - 0.99**step))


def fit_projection(vectors: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Starts from whitened differences within a question, then draws each wording to the rest of its own."""
    counts = np.bincount(labels).astype(np.float32)[:, None]
    centres = np.add.reduceat(vectors, np.searchsorted(labels, np.arange(len(counts)))) / counts
    spread, axes = np.linalg.eigh(np.cov((vectors - centres[labels]).T))
    whitening = axes / np.sqrt(spread + spread.mean() / 2)
    projection = whitening @ np.linalg.svd(centres @ whitening, full_matrices=False)[2][:DIMENSIONS].T
    projection = (projection / np.abs(projection).mean()).astype(np.float32)
    rest = (centres[labels] * counts[labels] - vectors) / np.maximum(counts[labels] - 1, 1)

    def back(inputs: np.ndarray, gradient: np.ndarray) -> np.ndarray:
        turned = inputs @ projection
        along = unit(turned) * (gradient * unit(turned)).sum(axis=1, keepdims=True)
        return inputs.T @ ((gradient - along) / (np.linalg.norm(turned, axis=1, keepdims=True) + 1e-3))

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(np.flatnonzero(counts[labels] > 1), 1024, replace=False)
        said, others, own = (unit(part @ projection) for part in (vectors[batch], centres, rest[batch]))
        cosines, right = said @ others.T, (np.arange(len(batch)), labels[batch])
        cosines[right] = (said * own).sum(axis=1)
        push = softmax(16 * cosines)
        pull, push[right] = push[right][:, None] - 1, 0
        by_wordings = back(vectors[batch], push @ others + pull * own) + back(rest[batch], pull * said)
        return [by_wordings + back(centres, push.T @ said)]

    descend([projection], gradients, 90, 0.04)
    return projection


def fit_kinds(texts: Sequence[str], kinds: Sequence[str]) -> np.ndarray:
    slots = np.array([np.bincount(fitted.word_slots(t), minlength=fitted.WORD_SLOTS) for t in texts], np.int8)
    vectors, (names, labels) = embed(texts), np.unique(kinds, return_inverse=True)
    weights = np.zeros((vectors.shape[1] + fitted.WORD_SLOTS, len(names)), np.float32)

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(len(texts), 512)
        inputs = np.hstack([vectors[batch], slots[batch]])
        error = softmax(inputs @ weights) - np.eye(len(names), dtype=np.float32)[labels[batch]]
        return [inputs.T @ error + 0.3 * weights]

    descend([weights], gradients, 100, 0.01)
    return weights


def fit_space(book: Sequence[Standard]) -> Index:
    texts = [text for standard in book for text in texts_of(standard)]
    labels = np.repeat(np.arange(len(book)), [len(texts_of(standard)) for standard in book])
    vectors, nothing = embed(texts), np.empty(0)
    mean = vectors.mean(axis=0)
    kinds = fit_kinds(texts, [SAME_KIND.get(book[n].fact, book[n].fact) for n in labels])
    prints = np.array(list(map(fitted.fingerprint, book)), np.uint32)
    fit = Fitted(mean, fit_projection(vectors - mean, labels), kinds, prints, nothing, nothing, nothing)
    places = fit.place(texts, vectors)
    fit.centres = np.array([places[labels == n].mean(axis=0) for n in range(len(book))])
    return Index(list(map(Known, book, fit.centres)), fit)


def narrowed(standard: Standard, text: str, qualifiers: Sequence[str], pick: random.Random) -> str | None:
    """The wording with another subject's word before its main one, or after its end."""
    said, own = text.split(), Known(standard, np.empty(0))
    word = pick.choice(standard.not_about if standard.not_about and pick.random() < 0.3 else qualifiers)
    if set(terms(word)) <= own.vocabulary:
        return None
    main = max(range(len(said)), key=lambda n: sum(map(own.share, terms(said[n]))))
    return plain(
        " ".join([*said[:main], word, *said[main:]] if pick.random() < 0.7 else [*said, "for", word])
    )


def fold(number: int) -> tuple[list[Standard], list[Case]]:
    """The book without some wordings, and those as messages. Some keep as few as an editor writes."""
    pick, book, cases = random.Random(number), [], []
    qualifiers = sorted({word for standard in standards().values() for word in standard.not_about})
    for row, standard in enumerate(standards().values()):
        english = [standard.asks, *standard.wordings]
        out = [text for n, text in enumerate(english) if (n + row) % FOLDS == number]
        asks, *kept = (text for text in english if text not in out)
        if pick.random() < THINNED:
            book.append(
                replace(
                    standard,
                    asks=asks,
                    wordings=tuple(kept[: pick.randrange(3)]),
                    spanish=(),
                    terms=(),
                    not_about=(),
                )
            )
        else:
            book.append(replace(standard, asks=asks, wordings=tuple(kept)))
        for text in map(plain, out):
            weight = 3 if text == plain(standard.asks) else 1
            cases += [(text, standard.id, None, weight), (text, None, standard.id, weight / 2)]
        if narrower := narrowed(standard, plain(pick.choice([standard.asks, *out])), qualifiers, pick):
            cases.append((narrower, None, None, 2))
    return book, cases


def examples(index: Index, cases: Sequence[Case]) -> Iterator[tuple[np.ndarray, bool, float]]:
    ids = [known.standard.id for known in index.questions]
    texts = [case[0] for case in cases]
    for (text, meant, absent, weight), place in zip(
        cases, index.fitted.place(texts, embed(texts)), strict=True
    ):
        likeness = index.likeness(place)
        if absent:
            likeness[ids.index(absent)] = -1
        for row, signals in zip(*index.signals(text, place, likeness), strict=True):
            yield signals, ids[row] == meant, weight


def labelled_examples(index: Index, cases: Sequence[Labelled]) -> Iterator[tuple[np.ndarray, bool, float]]:
    """Each against the book, and against its question with one wording, as an editor might write it."""
    book = [known.standard for known in index.questions]
    alone = [Standard(standard.id, standard.asks) for standard in book]
    texts = [texts_of(standard)[0] for standard in book]
    both = Index(
        [*index.questions, *map(Known, alone, index.fitted.place(texts, embed(texts)))], index.fitted
    )
    both.users = index.users
    ids = [standard.id for standard in book]
    texts = [plain(case.message) for case in cases]
    for case, text, place in zip(cases, texts, index.fitted.place(texts, embed(texts)), strict=True):
        own, likeness = ids.index(case.id), both.likeness(place)
        for target in (own, own + len(book)):
            present = np.arange(len(likeness)) < len(book)
            present[own], present[target] = False, True
            for row, signals in zip(*both.signals(text, place, np.where(present, likeness, -1)), strict=True):
                # A near miss says nothing of the other questions, which it may well mean.
                if case.means or row == target:
                    yield signals, case.means and row == target, LABELLED_WEIGHT


def fit_decision(rows: Sequence[tuple[np.ndarray, bool, float]]) -> tuple[np.ndarray, np.ndarray]:
    signals, right, weight = (np.array(column, np.float32) for column in zip(*rows, strict=True))
    mean, spread = signals.mean(axis=0), signals.std(axis=0) + 1e-6
    inputs = np.column_stack([(signals - mean) / spread, np.ones(len(rows))])
    hidden, output = chance.normal(0, 0.1, (inputs.shape[1], HIDDEN)), chance.normal(0, 0.1, (HIDDEN + 1, 1))

    def gradients() -> list[np.ndarray]:
        batch = chance.choice(len(rows), 1024)
        inner = np.column_stack([np.tanh(inputs[batch] @ hidden), np.ones(len(batch))])
        error = (1 / (1 + np.exp(-inner @ output)) - right[batch, None]) * weight[batch, None]
        through = (error @ output.T * (1 - inner**2))[:, :-1]
        return [inputs[batch].T @ through + 0.3 * hidden, inner.T @ error + 0.1 * output]

    descend([hidden, output], gradients, 2000, 0.01)
    scaled = hidden[:-1] / spread[:, None]
    return np.vstack([scaled, hidden[-1] - mean @ scaled]), output


def main() -> None:
    index = fit_space(list(standards().values()))
    rows = list(labelled_examples(index, labelled(held_out=False)))
    for book, cases in map(fold, range(FOLDS)):
        rows += examples(fit_space(book), cases)
    index.fitted.hidden, index.fitted.output = fit_decision(rows)
    arrays = asdict(index.fitted).items()
    np.savez_compressed(
        fitted.FILE, **{name: a.astype(np.float16) if a.dtype.kind == "f" else a for name, a in arrays}
    )


if __name__ == "__main__":
    main()
