"""A new installation: its first answer, and its first site."""

import shutil
import time
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from corpus.localmodels import EMBEDDER
from corpus.localmodels.runtime import cache_folder
from tests.running import wait_until

from .versions import LOADED, LOADING_SECONDS, Figures, Version, connect, settle

UNEMBEDDED = """
    SELECT count(*) FROM corpus_chunk c JOIN corpus_document d ON d.id = c.document_id
    WHERE d.state = 'live' AND NOT EXISTS (SELECT FROM corpus_embedding e WHERE e.text_hash = c.text_hash)"""
LAST_VECTOR = "SELECT coalesce(max(id), 0) FROM corpus_embedding"
LAST_OF_THE_OFFICES = """
    SELECT max(e.id) FROM corpus_unit u
    JOIN corpus_document d ON d.state = 'live' AND starts_with(d.key || '/', u.key || '/')
    JOIN corpus_chunk c ON c.document_id = d.id JOIN corpus_embedding e ON e.text_hash = c.text_hash
    WHERE u.kind = 'office'"""


def first_start(version: Version, options: Namespace) -> Figures:
    """The models that this machine has downloaded are kept, and nothing else of its cache."""
    with TemporaryDirectory(dir=options.folder) as folder:
        models = cache_folder(EMBEDDER).parents[1]  # each version's
        cache = Path(folder, "cache")
        fitted = shutil.ignore_patterns("*.npy", "*.npz")
        shutil.copytree(models, cache / models.name, ignore=fitted)
        started = time.perf_counter()
        with (
            version.installed(Path(folder, "home"), XDG_CACHE_HOME=str(cache)) as site,
            site.serve() as server,
        ):
            answer = server.call("/api/chat", {"message": "How much is a parking permit?"})
            assert answer["sources"], answer
            yield "From a first start to the first answer, s", time.perf_counter() - started


def ingest(version: Version, options: Namespace) -> Figures:
    """A home that is given the whole site becomes the version's own, if it has none yet."""
    with TemporaryDirectory(dir=options.folder) as folder:
        (pages := Path(folder, "pages")).mkdir()
        for page in sorted(options.site.glob("*.md"))[:: options.every]:
            shutil.copy(page, pages)
        with (
            version.installed(Path(folder, "home")) as site,
            site.serve() as server,
            connect(site) as database,
        ):

            def number(sql: str) -> int:
                return database.execute(sql).fetchall()[0][0]

            def is_embedded() -> bool:
                is_done = not number(UNEMBEDDED)
                seconds_to.setdefault(number(LAST_VECTOR), time.perf_counter() - started)
                return is_done

            settle(server)
            started, seconds_to = time.perf_counter(), dict[int, float]()
            site.run("ingest", pages)
            wait_until(is_embedded, LOADING_SECONDS, pause=1)
            settle(server)
            settled = time.perf_counter() - started
            yield (
                f"From `ingest` of {len(list(pages.iterdir())):,} pages to fully embedded, s",
                max(seconds_to.values()),
            )
            if version.name == "current" and (last := number(LAST_OF_THE_OFFICES)):
                yield (
                    "The student offices' pages embedded, s",
                    seconds_to[min(n for n in seconds_to if n >= last)],
                )
            yield "All background work done, s", settled
        if options.every == 1 and not version.home.exists():
            Path(folder, "home").rename(version.home)
            (version.home / LOADED).touch()
