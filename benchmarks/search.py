"""Search's speed and recall on the embedded site in BRONCOBOT_HOME, with no server running.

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
from django.db import connection, transaction
from rank_bm25 import BM25Okapi

from benchmarks.running import running_database
from benchmarks.questions import typical
from corpus import embedders, embedding
from corpus.models import Chunk, Embedding, VectorSpace
from corpus.passages import passage_text
from corpus.search import candidates, database, index, keywords
from corpus.search.terms import terms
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


def recall(label: str, space: VectorSpace) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT halfvec_send(vector) FROM corpus_embedding JOIN corpus_chunk c USING (text_hash)
               JOIN corpus_document d ON d.id = c.document_id WHERE space_id = %s AND d.state = 'live'""",
            [space.pk],
        )
        matrix = np.array([np.frombuffer(row[0], ">f2", offset=4) for row in cursor.fetchall()], np.float32)
    shares = []
    for query in QUERIES:
        vector = embedders.embedder_for(space.provider, space.model).query(query)
        tenth = np.partition(matrix @ vector.astype(np.float16), -10)[-10]
        found = database.nearest_and([], space.pk, vector, candidates.BY_VECTOR)
        shares.append(min(sum(row.similarity >= tenth - 1e-5 for row in found), 10) / 10)
    print(f"recall@10 {label}: {statistics.fmean(shares):.3f} (target 0.98)")


def replace_a_third(space: VectorSpace) -> None:
    """Every third page's chunks get new, synthetic vectors near the old ones, which stay in the index."""
    chunks = Chunk.objects.extra(where=["document_id %% 3 = 0"])
    old = Embedding.objects.filter(space=space, text_hash__in=chunks.values("text_hash"))
    hashes, vectors = zip(*old.values_list("text_hash", "vector"), strict=True)
    moved = np.array(vectors, np.float32) + np.random.default_rng(0).normal(
        0, 0.02, (len(hashes), space.dimensions)
    )
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE corpus_chunk SET text_hash = md5(text_hash::text)::uuid WHERE document_id % 3 = 0"
        )
        cursor.execute("SELECT md5(hash::text)::uuid FROM unnest(%s::uuid[]) hash", [list(hashes)])
        new_hashes = [row[0] for row in cursor.fetchall()]
    Embedding.objects.store(space, new_hashes, moved / np.linalg.norm(moved, axis=1, keepdims=True))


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
        space = VectorSpace.objects.get(serving=True)
        recall("as loaded", space)
        replace_a_third(space)
        recall("with a third replaced", space)
        embedding_rate()
        transaction.set_rollback(True)


if __name__ == "__main__":
    main()
