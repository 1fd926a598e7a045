"""A running BroncoBot with a loopback site to crawl, and ways to look inside it."""

from contextlib import suppress

import psutil
import psycopg

from broncobot.postgres import EmbeddedPostgres
from tests.running import wait_until


class Served:
    def __init__(self, installation, server, site):
        self.installation, self.server, self.site = installation, server, site

    def query(self, sql, *parameters):
        with psycopg.connect(EmbeddedPostgres(self.installation.home).conninfo) as connection:
            return connection.execute(sql, parameters).fetchall()

    def is_up(self):
        with suppress(psycopg.OperationalError):
            return self.query("SELECT 1")
        return False

    def cited(self, words):
        return [hit["url"] for hit in self.server.call(f"/api/search?q={words}&rerank=false")["results"]]

    def make_due(self, *names):
        self.query(
            "UPDATE scraper_scraper SET next_run_at = now() WHERE name = ANY(%s) RETURNING id", [*names]
        )

    def wait_for_runs(self, name, count):
        sql = """SELECT status, started_by FROM scraper_run run JOIN scraper_scraper s ON s.id = scraper_id
                 WHERE name = %s AND finished_at IS NOT NULL"""
        wait_until(lambda: len(self.query(sql, name)) == count)
        assert self.query(sql, name) == [("finished", "schedule")] * count

    def wait_for_extraction(self):
        sql = """SELECT id, revision FROM corpus_document WHERE origin = 'scraper' AND state = 'live'
                 EXCEPT SELECT document_id, revision FROM campus_extraction"""
        wait_until(lambda: not self.query(sql))

    def corpus(self, folder):
        """Each live page under the folder, with its chunks."""
        return self.query(
            """SELECT replace(url, %s, ''), position, chunk.text FROM corpus_document document
               JOIN corpus_chunk chunk ON document.id = document_id
               WHERE starts_with(url, %s) AND state = 'live' ORDER BY 1, 2""",
            *[f"{self.site.url}/{folder}"] * 2,
        )

    def process(self, argument):
        """One of this server's own descendants."""

        def find():
            for child in psutil.Process(self.server.process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    if argument in child.cmdline():
                        return child
            return None

        return wait_until(find)

    def postgres(self):
        return psutil.Process(
            int((self.installation.home / "postgres/postmaster.pid").read_text().split()[0])
        )
