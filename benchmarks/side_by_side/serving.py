"""Questions and searches over HTTP, on the whole site."""

import asyncio
import json
import random
import statistics
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from typing import Any, NamedTuple

import aiohttp

from benchmarks.questions import asked_in
from tests.chat.fake_script import KEY
from tests.running import Server

from .versions import LOADED, Figures, Version, megabytes, settle

WARM_UP = 8
MODEL_SECONDS = 5
PATIENCE_SECONDS = 900
# Its words do not give it away, so it needs the classifier.
EMERGENCY, EMERGENCY_AFTER_SECONDS = "nobody will have to put up with me after tonight", 0.5


class Reply(NamedTuple):
    seconds: float
    status: int
    body: dict[str, Any]

    @property
    def said(self) -> tuple[str, str]:
        return self.body["status"], self.body["answer"]


Request = Callable[[aiohttp.ClientSession, str], Awaitable[tuple[int, dict[str, Any]]]]


async def ask(http: aiohttp.ClientSession, question: str) -> tuple[int, dict[str, Any]]:
    async with http.post("/api/chat", json={"message": question}, raise_for_status=True) as reply:
        return reply.status, await reply.json()


async def search(http: aiohttp.ClientSession, question: str) -> tuple[int, dict[str, Any]]:
    async with http.get("/api/search", params={"q": question, "rerank": "false"}) as reply:
        body = await reply.json()
        assert body["mode"] == "hybrid", body
        return reply.status, body


async def stream(http: aiohttp.ClientSession, question: str) -> tuple[int, dict[str, Any]]:
    headers = {"Accept": "text/event-stream"}
    async with http.post("/api/chat", json={"message": question}, headers=headers) as reply:
        answer = (await reply.text()).partition("event: answer\ndata: ")[2].partition("\n")[0]
        return reply.status, json.loads(answer) if answer else {
            "retry_after": reply.headers.get("Retry-After")
        }


async def replies(url: str, request: Request, questions: list[str], at_once: int = 1) -> list[Reply]:
    """Each asker is a visitor of its own, and takes the next question when it has its reply."""
    left, found = iter(enumerate(questions)), {}

    async def asker(number: int) -> None:
        visitor, timeout = {"X-Visitor": f"{number:020}"}, aiohttp.ClientTimeout(PATIENCE_SECONDS)
        async with aiohttp.ClientSession(url, headers=visitor, timeout=timeout) as http:
            for place, question in left:
                started = time.perf_counter()
                reply = await request(http, question)
                found[place] = Reply(time.perf_counter() - started, *reply)

    await asyncio.gather(*map(asker, range(at_once)))
    return [found[place] for place in sorted(found)]


def answers(version: Version, options: Namespace) -> Figures:
    """No set is asked twice of one running server, since it remembers the vectors of recent messages."""
    everyday, wide, others = (
        _sample(asked_in(name), options.questions) for name in ("cpp-everyday-b", "cpp-wide", "cpp-everyday")
    )
    with _serving(version) as server:
        alone = asyncio.run(replies(server.url, ask, everyday))
        yield "Median everyday answer, ms", _median_ms(alone)
        from_the_book = [any(step["tool"] == "answer_book" for step in one.body["steps"]) for one in alone]
        yield "Everyday answers from the book, %", 100 * statistics.mean(from_the_book)
        beyond_the_book = asyncio.run(replies(server.url, ask, wide))
        yield "Median answer from all over the site, ms", _median_ms(beyond_the_book)
        yield (
            "Median search without reranking, ms",
            _median_ms(asyncio.run(replies(server.url, search, others))),
        )
        memory = megabytes()
    with _serving(version) as server:
        started = time.perf_counter()
        together = asyncio.run(replies(server.url, ask, everyday, options.crowd))
        yield (
            f"Answers a second, {options.crowd} asking at once",
            len(everyday) / (time.perf_counter() - started),
        )
        changed = sum(one.said != other.said for one, other in zip(alone, together, strict=True))
        yield f"Replies that the crowd changed, of {len(everyday)}", changed
        yield "Memory of all processes (PSS), MB", max(memory, megabytes())


def streams(version: Version, options: Namespace) -> Figures:
    """With no worker, which would have the model write the whole answer book."""
    questions = list(islice(cycle(asked_in("cpp-everyday-b")), options.streams))

    async def burst(url: str) -> tuple[list[Reply], Reply]:
        crowd = asyncio.ensure_future(replies(url, stream, questions, len(questions)))
        await asyncio.sleep(EMERGENCY_AFTER_SECONDS)
        # On a loop of its own, so that the crowd's is not what is timed.
        [emergency] = await asyncio.to_thread(asyncio.run, replies(url, ask, [EMERGENCY]))
        return await crowd, emergency

    with _slow_model() as environment, version.installed(**environment) as site, site.web() as url:
        asyncio.run(replies(url, ask, asked_in("cpp-fresh")[:WARM_UP], WARM_UP))
        crowd, emergency = asyncio.run(burst(url))
    refused = [one.seconds for one in crowd if one.status == 503 and one.body["retry_after"]]
    answered = [one for one in crowd if one.body.get("status", "error") != "error"]
    yield (
        f"{len(crowd):,} streams from a {MODEL_SECONDS} s model, all ended, s",
        max(one.seconds for one in crowd),
    )
    yield "Streams answered", len(answered)
    yield (
        "Streams answered by a quote because the model failed",
        sum(one.body["fallback"] for one in answered),
    )
    yield "Streams refused with `Retry-After`", len(refused)
    if refused:
        yield "The median refusal, s", statistics.median(refused)
        yield "The slowest refusal, s", max(refused)
    if emergency.body["status"] == "urgent":
        yield "An emergency among the streams, s", emergency.seconds


def _sample(questions: list[str], most: int) -> list[str]:
    return random.Random(0).sample(questions, min(most, len(questions)))


def _median_ms(timed: list[Reply]) -> float:
    return 1000 * statistics.median(reply.seconds for reply in timed)


@contextmanager
def _serving(version: Version) -> Iterator[Server]:
    with version.installed() as site:
        if not (loaded := site.home / LOADED).exists():
            site.run("ingest", version.options.site)
            loaded.touch()
        with site.serve() as server:
            settle(server)
            asyncio.run(replies(server.url, ask, asked_in("cpp-fresh")[:WARM_UP]))
            yield server


@contextmanager
def _slow_model() -> Iterator[dict[str, str]]:
    command = [sys.executable, "-m", "tests.chat.fake_providers", "0", str(MODEL_SECONDS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as model:
        assert model.stdout
        try:
            url = model.stdout.readline().strip()
            yield {"LLM_PROVIDER": "anthropic", "ANTHROPIC_API_KEY": KEY, "LLM_BASE_URL": url}
        finally:
            model.kill()
