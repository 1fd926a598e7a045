"""How ingest and search grow with the site, on synthetic text and vectors, in a home of its own.

BRONCOBOT_HOME=$(mktemp -d) python -m benchmarks.scale [--pages 7400] [--times 10]
"""

import argparse
import statistics
import time
from collections.abc import Iterator

import numpy as np

from benchmarks.running import running_database
from benchmarks.questions import asked_in
from corpus import embedding
from corpus.embedders.local import LocalEmbedder
from corpus.ingest import ingest
from corpus.models import Chunk, Origin
from corpus.page import Page
from corpus.search import search

QUERIES = asked_in("cpp")
SECTIONS, WORDS_A_SECTION, TOPICS = 7, 95, 3000
random = np.random.default_rng(0)


def pages(first: int, last: int) -> Iterator[Page]:
    """Words drawn by Zipf's law from a vocabulary that has the questions' words scattered through it."""
    asked = sorted({word for query in QUERIES for word in query.lower().split() if word.isalpha()})
    shuffled = np.random.default_rng(1)
    made_up = ["".join(letters) for letters in shuffled.choice(list("bdfgklmnprstaeiou"), (50_000, 6))]
    vocabulary = np.array([*shuffled.permutation([*asked, *made_up[:2000]]), *made_up[2000:]])
    cumulative = np.cumsum(1 / np.arange(10, len(vocabulary) + 10))
    for number in range(first, last):
        words = vocabulary[
            np.searchsorted(cumulative, random.random((SECTIONS, WORDS_A_SECTION)) * cumulative[-1])
        ]
        body = "\n\n".join(f"## {row[0]}\n\n{' '.join(row[1:])}." for row in words.tolist())
        yield Page(f"# Page {number}\n\n{body}", f"https://example.edu/office{number % 200}/page{number}")


def embed_synthetically() -> None:
    """Vectors in clusters, as a site's are. The queries are embedded by the real model."""
    real = LocalEmbedder.documents
    centres = np.concatenate(
        [
            real(LocalEmbedder(embedding.wanted_space().model), QUERIES),
            np.random.default_rng(2).normal(0, 0.05, (TOPICS, 384)),
        ]
    )

    def clustered(_: LocalEmbedder, texts: list[str]) -> np.ndarray:
        vectors = centres[random.integers(len(centres), size=len(texts))] + random.normal(
            0, 0.04, (len(texts), 384)
        )
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    LocalEmbedder.documents, embedding.TEXTS_A_ROUND = clustered, 50_000
    embedding.embed_pending()
    LocalEmbedder.documents = real


def grow(first: int, last: int) -> tuple[float, float]:
    started = time.perf_counter()
    ingest(pages(first, last), Origin.CORPUS)
    a_page = (time.perf_counter() - started) / (last - first) * 1000
    embed_synthetically()
    times = []
    for query in QUERIES * 2:
        started = time.perf_counter()
        search(query, rerank=False)
        times.append((time.perf_counter() - started) * 1000)
    a_search = statistics.median(times[len(QUERIES) :])
    print(
        f"{Chunk.objects.count()} chunks: ingest {a_page:.1f} ms a page, search {a_search:.1f} ms", flush=True
    )
    return a_page, a_search


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=7400)
    parser.add_argument("--times", type=int, default=10)
    options = parser.parse_args()
    with running_database():
        if Chunk.objects.exclude(document__origin=Origin.STARTER).exists():
            raise SystemExit("This adds synthetic pages. Give it an empty BRONCOBOT_HOME.")
        small, large = grow(0, options.pages), grow(options.pages, options.pages * options.times)
    print(
        f"ingest a page: {large[0] / small[0]:.2f} times (target 1)\n"
        f"search: {large[1] / small[1]:.2f} times (target 3)"
    )


if __name__ == "__main__":
    main()
