"""Puts `broncobot serve` under load on loopback. Run it on a copy of a home that holds a whole site:
it adds conversations and crawled pages.
"""

import argparse
import asyncio
import json
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from pathlib import Path
from typing import Any

import aiohttp
import psutil
import psycopg

from broncobot.postgres import EmbeddedPostgres
from tests.chat.fake_script import KEY
from tests.running import Installation, Server
from tests.scraper.site import Site

from .crawl import MIN_BYTES, REAL_PAGES, build, template
from .questions import typical

QUESTIONS = cycle(typical())
MODEL_SECONDS = 5
CLIENTS = 8
WARM_UP_SECONDS = 5  # a server that has just started reads the vector index from disk
CONNECTIONS = "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"


class Load:
    def __init__(self, http: aiohttp.ClientSession, server: Server, site: Installation) -> None:
        self.http, self.server, self.site = http, server, site

    async def search(self, rerank: bool) -> str:
        """The mode, or the refusal."""
        query = {"q": next(QUESTIONS), "rerank": str(rerank).lower()}
        async with self.http.get("/api/search", params=query) as reply:
            if reply.status == 200:
                return (await reply.json())["mode"]
            return f"{reply.status}{' with Retry-After' if 'Retry-After' in reply.headers else ''}"

    async def converse(self) -> dict[str, Any]:
        body, headers = {"message": next(QUESTIONS)}, {"Accept": "text/event-stream"}
        async with self.http.post("/api/chat", json=body, headers=headers) as reply:
            events = (await reply.text()).partition("event: answer\ndata: ")[2]
        return json.loads(events.partition("\n")[0]) if events else {"status": "error", "mode": reply.status}

    async def answer_seconds(self, question: str) -> float:
        started = time.perf_counter()
        async with self.http.post("/api/chat", json={"message": question}, raise_for_status=True) as reply:
            await reply.read()
        return time.perf_counter() - started

    async def pending(self) -> int:
        async with self.http.get("/api/health") as reply:
            return (await reply.json())["pending"]

    def footprint(self) -> tuple[int, int]:
        """Bytes that `serve` and PostgreSQL hold, shared pages counted once, and database connections."""
        parent, memory = psutil.Process(self.server.process.pid), 0
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.Error):
                memory += process.memory_full_info().pss
        with psycopg.connect(EmbeddedPostgres(self.site.home).conninfo) as database:
            return memory, database.execute(CONNECTIONS).fetchall()[0][0]


async def keep_asking(clients: int, seconds: float, ask: Callable[[], Awaitable[str]]) -> Counter[str]:
    deadline, outcomes = time.perf_counter() + seconds, Counter[str]()

    async def client() -> None:
        while time.perf_counter() < deadline:
            outcome = await ask()
            outcomes[outcome] += 1
            if outcome.startswith("503"):
                await asyncio.sleep(1)

    await asyncio.gather(*(client() for _ in range(clients)))
    return outcomes


async def streams(load: Load, options: argparse.Namespace) -> None:
    await load.converse()
    started, samples = time.perf_counter(), []
    everyone = asyncio.gather(*(load.converse() for _ in range(options.conversations)))
    while not everyone.done():
        samples.append(await asyncio.to_thread(load.footprint))
        await asyncio.wait([everyone], timeout=1)
    answers = everyone.result()
    failed = sum(answer["status"] == "error" or answer["fallback"] for answer in answers)
    memory, connections = map(max, zip(*samples, strict=True))
    print(
        f"{len(answers)} streams at once: {failed} errors or fallbacks (target 0), {memory / 1e9:.2f} GB "
        f"(target 2.5), {connections} connections, all done in {time.perf_counter() - started:.1f} s; "
        f"modes {dict(Counter(answer['mode'] for answer in answers))}"
    )


async def throughput(load: Load, options: argparse.Namespace) -> None:
    await keep_asking(CLIENTS, WARM_UP_SECONDS, lambda: load.search(rerank=False))
    started = time.perf_counter()
    outcomes = await keep_asking(CLIENTS, options.seconds, lambda: load.search(rerank=False))
    rate = outcomes["hybrid"] / (time.perf_counter() - started)
    print(f"Search without reranking: {rate:.0f} a second (target 60); {dict(outcomes)}")


async def overload(load: Load, options: argparse.Namespace) -> None:
    for clients in (1, 40, 400, 1):
        outcomes = await keep_asking(clients, options.seconds / 4, lambda: load.search(rerank=True))
        print(f"Search with reranking, {clients} at once: {dict(outcomes)}")


async def during_a_crawl(load: Load, options: argparse.Namespace) -> None:
    questions = [next(QUESTIONS) for _ in range(30)]
    quiet = statistics.median([await load.answer_seconds(question) for question in questions])
    # Queued for the worker, as an editor's "Run now" does.
    fields = {"start_urls": f"{options.website.url}/page/0", "delay": 0, "schedule": "manual"}
    load.site.shell(
        "from scraper import runs\n"
        f"runs.start(Scraper.objects.create(name='Load {time.time()}', **{fields}), 'benchmark')"
    )
    busy, again = [], cycle(questions)
    while await load.pending():
        busy.append(await load.answer_seconds(next(again)))
        await asyncio.sleep(0.3)
    median = statistics.median(busy)
    print(
        f"Median answer: {quiet * 1000:.0f} ms when quiet, {median * 1000:.0f} ms over {len(busy)} answers "
        f"during a crawl of {len(options.website.hits)} requests and its embedding: "
        f"{median / quiet:.2f} times (target 2)"
    )


@contextmanager
def slow_model() -> Iterator[dict[str, str]]:
    command = [sys.executable, "-m", "tests.chat.fake_providers", "0", str(MODEL_SECONDS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as model:
        assert model.stdout
        try:
            url = model.stdout.readline().strip()
            yield {"LLM_PROVIDER": "anthropic", "ANTHROPIC_API_KEY": KEY, "LLM_BASE_URL": url}
        finally:
            model.kill()


def measure(options: argparse.Namespace, environment: dict[str, str], *steps: Any) -> None:
    async def run(server: Server) -> None:
        async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
            load = Load(http, server, site)
            await load.answer_seconds(next(QUESTIONS))
            for step in steps:
                await step(load, options)

    site = Installation(options.home.resolve(), EMBEDDING_PROVIDER="local", **environment)
    with site.serve() as server:
        server.wait_until_idle()
        print("{documents} documents, {chunks} chunks".format_map(server.call("/api/health")))
        asyncio.run(run(server))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--conversations", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=20, help="for each search measure")
    parser.add_argument("--pages", type=int, default=200, help="in the crawl")
    parser.add_argument("--html", type=Path, default=REAL_PAGES, help="a folder of saved pages to crawl")
    options = parser.parse_args()
    files = [file for file in sorted(options.html.glob("*.html")) if file.stat().st_size >= MIN_BYTES]
    if not files:
        parser.error(f"{options.html} holds no whole HTML pages")
    with slow_model() as environment:
        measure(options, environment, streams)
    with Site() as options.website:
        templates = [template(file.read_text(errors="replace"), options.pages) for file in files]
        build(options.website, templates, options.pages)
        # Quoted answers, since a model's five seconds would hide any slowing.
        environment = {"LLM_PROVIDER": "none", "BRONCOBOT_PRIVATE_HOSTS": options.website.host}
        measure(options, environment, throughput, overload, during_a_crawl)


if __name__ == "__main__":
    main()
