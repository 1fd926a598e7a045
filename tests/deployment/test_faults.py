"""Each fault strikes at a fixed point, and the corpus must end as it does when nothing goes wrong.

tests/scraper/test_served.py kills the worker and PostgreSQL during a crawl.
"""

import io
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.running import wait_until

PAGES = 110
PART_WAY = 105  # pages are committed a hundred at a time


def handbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for n in range(PAGES):
            archive.writestr(f"{n}.md", f"# Locker {n}\n\nThe key to this locker is marked tag{n}x.")
    return file.getvalue()


def load(site, web):
    return site.upload(web, "handbook.zip", handbook()).status_code


def empty(site):
    site.query(
        """UPDATE corpus_revision SET number = number + 1, last_deletion = number + 1;
           DELETE FROM campus_extraction; DELETE FROM corpus_storedfile; DELETE FROM corpus_chunk;
           DELETE FROM corpus_embedding; DELETE FROM corpus_repeats; DELETE FROM analytics_auditedpage;
           DELETE FROM scraper_proposal; DELETE FROM scraper_address;
           DELETE FROM corpus_version; DELETE FROM corpus_change; DELETE FROM corpus_document"""
    )
    site.settle()


def corpus(site):
    """Every chunk with its vector, and what a search finds, once nothing is pending."""
    site.settle()
    rows = site.query(
        """SELECT key, state, position, chunk.text, md5(vector::text) FROM corpus_document document
           LEFT JOIN corpus_chunk chunk ON document.id = document_id
           LEFT JOIN corpus_embedding embedding ON embedding.text_hash = chunk.text_hash ORDER BY 1, 3"""
    )
    assert all(vector for *_, vector in rows)
    return rows, [found(site.web1, f"tag{n}x") for n in (3, PAGES - 1)]


def found(web, query):
    reply = web.get("/api/search", params={"q": query, "rerank": "false", "limit": 1}).json()
    # Not the score: BM25's counts include deleted entries until the index merges them away.
    return reply["mode"], [(hit["title"], hit["text"]) for hit in reply["results"]]


@pytest.fixture(scope="module")
def undisturbed(topology):
    topology.start_what_is_down()
    empty(topology)
    assert load(topology, topology.web1) == 200
    rows, searches = corpus(topology)
    assert len(rows) == PAGES
    assert [hits[0][0] for _, hits in searches] == ["Locker 3", f"Locker {PAGES - 1}"]
    return rows, searches


@pytest.fixture
def site(undisturbed, site):
    empty(site)
    return site


@pytest.fixture
def in_background():
    with ThreadPoolExecutor() as threads:
        yield threads.submit


def test_two_ingests_of_the_same_pages_at_once(site, undisturbed, in_background):
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with site.paused_at("corpus_document", PART_WAY):
        uploads = [in_background(load, site, web) for web in (site.web1, site.web2)]
        wait_until(lambda: site.query(waiting) == [(2,)])
    assert [upload.result() for upload in uploads] == [200, 200]
    assert corpus(site) == undisturbed


def test_postgresql_killed_during_ingest_and_again_during_embedding(site, undisturbed, in_background):
    with site.paused_at("corpus_document", PART_WAY) as reached:
        upload = in_background(load, site, site.web1)
        reached()
        site.kill("postgres")
        health = site.web2.get("/api/health")
        site.start_postgres()
    assert (health.status_code, health.json()["database"]) == (503, "down")
    assert upload.result() == 500
    site.settle()
    with site.paused_at("corpus_embedding", PART_WAY) as reached:
        assert load(site, site.web1) == 200
        reached()
        site.kill("postgres")
        site.start_postgres()
    assert corpus(site) == undisturbed


def test_redis_restarted_empty_with_work_waiting(site, undisturbed):
    site.kill("redis")
    assert load(site, site.web1) == 200
    health = site.web1.get("/api/health").json()
    assert (health["status"], health["broker"]) == ("degraded", "down")
    assert health["pending"] > 0
    site.start("redis")
    assert corpus(site) == undisturbed


def test_the_keyword_index_deleted_and_then_corrupted(site, undisturbed):
    index = site.folder / "web1/index"
    site.upload(site.web1, "0.md", b"# Locker 0\n\nAn earlier version of this page, soon to be deleted.")
    empty(site)
    shutil.rmtree(index)
    assert load(site, site.web2) == 200
    assert corpus(site) == undisturbed
    for path in filter(lambda path: path.is_file(), index.rglob("*")):
        with path.open("r+b") as file:
            file.write(b"\xa5" * path.stat().st_size)
    assert corpus(site) == undisturbed


def test_a_web_server_killed_during_ingest_and_a_worker_during_embedding(site, undisturbed, in_background):
    with site.paused_at("corpus_document", PART_WAY) as reached:
        upload = in_background(load, site, site.web2)
        site.kill(reached())
    assert upload.result() == 502
    site.settle()
    assert site.web1.get("/api/health").json()["documents"] == 100
    with site.paused_at("corpus_embedding", PART_WAY) as reached:
        assert load(site, site.web1) == 200
        site.kill(reached())
    assert corpus(site) == undisturbed


def test_a_web_server_killed_and_redis_emptied_during_a_crawl(site, website):
    def crawl():
        site.query(
            """UPDATE scraper_scraper SET start_urls = %s, paused = false, delay = 0, schedule = 'manual',
               next_run_at = now() WHERE id = (SELECT min(id) FROM scraper_scraper)""",
            f"{website.url}/",
        )

    def wait_for_runs(count):
        wait_until(lambda: site.query("SELECT status FROM scraper_run") == [("finished",)] * count)

    website.fill(8)
    crawl()
    wait_for_runs(1)
    expected = corpus(site)
    assert len(expected[0]) == 9
    empty(site)
    with site.paused_at("corpus_document", 4) as reached:
        crawl()
        reached()
        site.kill("web2")
        site.kill("redis")
        site.start("redis")
    wait_for_runs(2)
    assert corpus(site)[0] == expected[0]
