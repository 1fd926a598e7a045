"""Search's speed on the embedded site in BRONCOBOT_HOME, with no server running.

Use a copy of the home: it stores answers, and leaves dead rows in the vector index.

python -m benchmarks.search
"""

import http.client
import json
import statistics
import time
from collections.abc import Callable, Iterable
from urllib.parse import urlencode, urlsplit

import numpy as np
from django.conf import settings
from django.db import transaction
from rank_bm25 import BM25Okapi

from benchmarks.running import running_database
from benchmarks.questions import typical
from corpus import embedders, embedding
from corpus.language.words import terms
from corpus.models import Chunk, VectorSpace
from corpus.passages import passage_text
from corpus.search import candidates, index, keywords
from tests.running import Installation

QUERIES = typical()
TEXTS_EMBEDDED = 1024


def median_ms(work: Callable[[str], object], queries: Iterable[str]) -> float:
    def timed(query: str) -> float:
        started = time.perf_counter()
        work(query)
        return (time.perf_counter() - started) * 1000

    return statistics.median(map(timed, queries))


def passages() -> Iterable[str]:
    fields = ("document__url", "document__site", "document__title", "section", "text")
    return (passage_text(*row) for row in Chunk.objects.live().values_list(*fields).iterator())


def keyword_stage() -> None:
    snapshot, reference = index.catch_up(), BM25Okapi(list(map(terms, passages())), k1=1.2, b=0.75)
    limit, sample = candidates.BY_KEYWORD, QUERIES[::6]
    ours = median_ms(lambda q: keywords.best_chunks(snapshot, dict.fromkeys(terms(q), 1.0), limit), sample)
    theirs = median_ms(lambda q: np.argpartition(-reference.get_scores(terms(q)), limit), sample)
    print(
        f"keywords: {ours:.2f} ms, rank-bm25 {theirs:.0f} ms, {theirs / ours:.0f} times as fast (target 100)"
    )


def embedding_rate() -> None:
    """A first load: the job's whole round, against the model alone on the same texts."""
    embedder, texts = embedders.embedder_for(*embedders.configured()), []
    real = embedder.documents
    embedder.documents = lambda batch: texts.extend(batch) or real(batch)
    embedding.TEXTS_A_ROUND = TEXTS_EMBEDDED
    space = embedding.wanted_space()
    VectorSpace.objects.filter(pk=space.pk).update(model="set aside")
    started = time.perf_counter()
    embedding.embed_pending(seconds=0.01)
    job = time.perf_counter() - started
    real(texts)
    bare = time.perf_counter() - started - job
    del embedder.documents
    print(f"embedding: {len(texts) / job:.0f} chunks a second, {bare / job:.0%} of the model's (target 80%)")


def over_http() -> None:
    started = time.perf_counter()
    with Installation(settings.BRONCOBOT_HOME).serve() as server:
        server.call("/api/chat", {"message": QUERIES[0]})
        print(f"first answer after a start: {time.perf_counter() - started:.1f} s (target 10)")
        server.wait_until_idle()

        def call(path: str, body: dict[str, str] | None = None) -> None:
            client = http.client.HTTPConnection(urlsplit(server.url).netloc)
            client.request(
                "POST" if body else "GET",
                path,
                body and json.dumps(body),
                {"Content-Type": "application/json"},
            )
            reply = client.getresponse()
            assert reply.status == 200, reply.read()
            reply.read()
            client.close()

        for label, target, work, queries in [
            (
                "search, no rerank",
                25,
                lambda q: call(f"/api/search?rerank=false&{urlencode({'q': q})}"),
                QUERIES,
            ),
            ("search", 300, lambda q: call(f"/api/search?{urlencode({'q': q})}"), QUERIES[::3]),
            ("quoted answer", 500, lambda q: call("/api/chat", {"message": q}), QUERIES[1::3]),
        ]:
            print(f"{label}: {median_ms(work, queries):.0f} ms (target {target})")


def main() -> None:
    over_http()
    with running_database(), transaction.atomic():
        keyword_stage()
        embedding_rate()
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
