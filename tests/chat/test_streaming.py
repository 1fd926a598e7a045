"""Streams through a real server, whose model waits until it is told to go on."""

import http.client
import json
import threading
from contextlib import closing

import psutil
import pytest

from tests.running import wait_until

from .conftest import PARKING, PARKING_URL, QUESTION, parse_events
from .fake_providers import FakeProvider
from .fake_script import Say, after_search


@pytest.fixture(scope="module")
def site(install, tmp_path_factory):
    page = tmp_path_factory.mktemp("pages") / "parking.md"
    page.write_text(f"**Source:** {PARKING_URL}\n\n{PARKING}")
    with FakeProvider() as fake:
        installation = install(**fake.settings(), LLM_TIMEOUT="120")
        with installation.serve() as server:
            installation.run("ingest", page)
            yield installation, server, fake


@pytest.fixture
def go_on(site):
    event = threading.Event()
    site[2].script = after_search(
        lambda seen: [Say("It is $231. ", seen.number_of("$231")), Say("Buy it"), event, Say(" online.")]
    )
    yield event
    event.set()


class Stream:
    def __init__(self, server):
        self.connection = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=180)
        headers = {"Content-Type": "application/json", "Accept": "text/event-stream"}
        self.connection.request("POST", "/api/chat", json.dumps({"message": QUESTION}), headers)
        self.response = self.connection.getresponse()

    def until(self, wanted):
        while line := self.response.readline().decode():
            if line == f"event: {wanted}\n":
                return parse_events(line + self.response.readline().decode().strip())[0][1]
        raise AssertionError(f"no {wanted} event")

    def close(self):
        self.connection.close()


def test_an_answer_is_finished_and_stored_after_the_connection_drops(site, go_on):
    server = site[1]
    with closing(Stream(server)) as stream:
        url = f"/api/answers/{stream.until('started')['id']}"
        assert stream.until("sentence")["text"] == "It is $231. [1]"
    assert server.call(url)["status"] == "running"
    go_on.set()
    wait_until(lambda: server.call(url)["status"] != "running")
    assert server.call(url)["answer"].startswith("It is $231. [1] Buy it online.")


def test_a_stopped_answer_keeps_its_checked_sentences(site, go_on):
    server = site[1]
    with closing(Stream(server)) as stream, closing(http.client.HTTPConnection(server.url[7:])) as other:
        answer = stream.until("started")["id"]
        stream.until("sentence")
        other.request("POST", f"/api/answers/{answer}/stop")
        assert other.getresponse().status == 204
        final = stream.until("answer")
    assert (final["status"], final["answer"], len(final["sources"])) == ("stopped", "It is $231. [1]", 1)


def test_many_streams_at_once_need_no_thread_or_connection_each(site, go_on):
    server, many = site[1], 40
    [web] = [p for p in psutil.Process(server.process.pid).children() if "web" in p.cmdline()]
    threads = web.num_threads()
    streams = [Stream(server) for _ in range(many)]  # more than the database pool holds
    for stream in streams:
        stream.until("sentence")
    assert web.num_threads() < threads + many / 2
    go_on.set()
    for stream in streams:
        with closing(stream):
            assert stream.until("answer")["mode"] == "model"


def test_ask_prints_the_answer_once_and_then_its_sources(site, go_on):
    go_on.set()
    printed = site[0].run("ask", QUESTION).stdout
    assert printed.startswith("It is $231. [1] Buy it online.") and printed.count("$231") == 1
    assert "[1] Parking permits (checked " in printed and PARKING_URL in printed
