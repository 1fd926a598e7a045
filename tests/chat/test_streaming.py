"""Streams through a real server, whose model waits until it is told to go on."""

import http.client
import json
import threading
from contextlib import closing

import pytest
from django.core.management import call_command

from tests.running import wait_until

from .conftest import PARKING_URL, QUESTION, parse_events
from .fake_script import Say, after_search


@pytest.fixture
def go_on(parking, use_model, settings):
    event, settings.LLM_TIMEOUT, settings.BRONCOBOT_RATE_LIMIT = threading.Event(), 120, "off"
    use_model(
        after_search(
            lambda seen: [Say("It is $231. ", seen.number_of("$231")), Say("Buy it"), event, Say(" there.")]
        )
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
    with closing(Stream(site)) as stream:
        url = f"/api/answers/{stream.until('started')['id']}"
        assert stream.until("sentence")["text"] == "It is $231. [1]"
    assert site.call(url)["status"] == "running"
    go_on.set()
    wait_until(lambda: site.call(url)["status"] != "running")
    assert site.call(url)["answer"].startswith("It is $231. [1] Buy it there.")


def test_a_stopped_answer_keeps_its_checked_sentences(site, go_on):
    with closing(Stream(site)) as stream, closing(http.client.HTTPConnection(site.url[7:])) as other:
        answer = stream.until("started")["id"]
        stream.until("sentence")
        other.request("POST", f"/api/answers/{answer}/stop")
        assert other.getresponse().status == 204
        final = stream.until("answer")
    assert (final["status"], final["answer"], len(final["sources"])) == ("stopped", "It is $231. [1]", 1)


def test_many_streams_at_once_need_no_thread_or_connection_each(site, go_on):
    def threads():
        """But for the fake model's."""
        return sum("process_request" not in thread.name for thread in threading.enumerate())

    many, before = 24, threads()
    streams = [Stream(site) for _ in range(many)]  # more than the database pool holds
    for stream in streams:
        stream.until("sentence")
    assert threads() < before + many / 2
    go_on.set()
    for stream in streams:
        with closing(stream):
            assert stream.until("answer")["mode"] == "model"


def test_ask_prints_the_answer_once_and_then_its_sources(go_on, capsys):
    go_on.set()
    call_command("ask", QUESTION)
    printed = capsys.readouterr().out
    assert printed.startswith("It is $231. [1] Buy it there.") and printed.count("$231") == 1
    assert "[1] Parking permits (checked " in printed and PARKING_URL in printed
