"""Runs a page's JavaScript. The browser fetches nothing itself: each request is judged and made here."""

import threading
import time
from base64 import b64encode
from dataclasses import replace
from typing import Any

from . import chromium, fetching, reading, robots
from .chromium import Message, Tab
from .fetching import Reply
from .models import Scraper, Verdict
from .models.scrapers import lines
from .network import FetchError, RefusedError
from .reading import Reading
from .scope import Glob, absolute

NO_BROWSER = (
    "No browser was found to run its scripts. An administrator can install Chromium (on Debian, "
    "`apt install chromium`), or name a browser in BRONCOBOT_BROWSER."
)
PAGE_SECONDS = 90
# A page is done once it has asked for nothing and changed nothing for this long, or has run for the longest.
QUIET_SECONDS, LONGEST_RUN_SECONDS = 1.5, 15
MAX_REQUESTS = 100
REFUSALS_NAMED = 3
MAX_KEPT_BYTES = 30 * 1024 * 1024
NEEDED = ("Script", "Stylesheet", "XHR", "Fetch")
PASSED_ON = ("content-type", "location", "access-control-allow-origin", "access-control-allow-credentials")
SIZE = "document.readyState == 'complete' ? document.documentElement.outerHTML.length : -1"
# Writes what the style sheets decided into the page, where the HTML reader finds it.
AS_SHOWN = """(() => {
  document.querySelectorAll('noscript').forEach(e => e.remove());
  const marks = [...document.body.querySelectorAll('*')].map(e => {
    const style = getComputedStyle(e);
    return [e, style.display == 'none', style.textDecorationLine.includes('line-through')];
  });
  for (const [e, hidden, struck] of marks) {
    if (hidden) e.style.display = 'none';
    if (struck) e.style.textDecoration = 'line-through';
  }
  return document.documentElement.outerHTML.toWellFormed();
})()"""

_ONE_BROWSER = threading.Lock()


class Renderer:
    """For one run, in which the site's scripts and its robots.txt are fetched once."""

    def __init__(self, scraper: Scraper) -> None:
        self.scope, self.credential, self.delay = scraper.scope, scraper.credential, scraper.delay
        self.selector, self.marked = scraper.selector, list(map(Glob, lines(scraper.scripted)))
        self.robots = robots.Rules()
        self.kept: dict[str, Reply] = {}

    def is_needed(self, reply: Reply, found: Reading) -> bool:
        is_a_page = found.page and "html" in reply.headers.get("content-type", "")
        is_marked = is_a_page and any(glob.matches(reply.url) for glob in self.marked)
        return found.verdict == Verdict.JAVASCRIPT or bool(is_marked)

    def read(self, reply: Reply, unscripted: Reading) -> Reading:
        """The page as its scripts leave it. The reason names what they asked for and did not get."""
        if not chromium.program():
            return _noted(unscripted, NO_BROWSER)
        try:
            with _ONE_BROWSER, chromium.new_tab(PAGE_SECONDS) as tab:
                visit = _Visit(self, tab, reply)
                shown = visit.run()
        except FetchError as error:  # half a page must not replace the whole one
            return Reading(Verdict.FAILED, f"Its JavaScript could not be run. {error}")
        refused = " ".join(list(dict.fromkeys(visit.refusals))[:REFUSALS_NAMED])
        return _noted(
            reading.read(shown, self.selector), refused and f"Not fetched for its scripts: {refused}"
        )

    def fetch(self, url: str, kind: str, headers: dict[str, str]) -> Reply:
        if objection := self.scope.objection_to_part(url) or self.robots.objection(url):
            raise RefusedError(objection)
        if url in self.kept:
            return self.kept[url]
        time.sleep(max(self.delay, self.robots.delay(url)))
        reply = fetching.request(url, self.credential, headers)
        if fetching.is_passing_trouble(reply.status):
            raise FetchError(reply.status_line)
        has_room = sum(len(each.body) for each in (reply, *self.kept.values())) < MAX_KEPT_BYTES
        if kind in ("Script", "Stylesheet") and reply.status == 200 and has_room:
            self.kept[url] = reply
        return reply


def _noted(found: Reading, note: str) -> Reading:
    if found.page:
        return replace(found, page=replace(found.page, warning=f"{found.page.warning} {note}".strip()))
    return replace(found, reason=f"{found.reason} {note}".strip())


class _Visit:
    def __init__(self, renderer: Renderer, tab: Tab, reply: Reply) -> None:
        self.renderer, self.tab, self.reply = renderer, tab, reply
        self.frame = self.moved_to = ""
        self.requests, self.refusals = 0, list[str]()
        self.stop_at = float("inf")

    def run(self) -> Reply:
        self.tab.call("Fetch.enable")
        self.tab.send("Page.navigate", url=self.reply.url)
        size = -1
        while not self.moved_to and time.monotonic() < self.stop_at:
            if event := self.tab.next_event(QUIET_SECONDS):
                if event.get("method") == "Fetch.requestPaused":
                    self._answer(event["params"])
            elif self.frame:
                last, size = size, self._value(SIZE)
                if last == size >= 0 and not self.tab.events:
                    break
        if self.moved_to:
            return Reply(self.reply.url, 302, {"location": self.moved_to}, b"")
        headers = {name: value for name, value in self.reply.headers.items() if name == "x-robots-tag"}
        html = str(self._value(AS_SHOWN) or "").encode()
        return replace(self.reply, headers=headers | {"content-type": "text/html; charset=utf-8"}, body=html)

    def _value(self, expression: str) -> Any:
        return self.tab.call("Runtime.evaluate", expression=expression)["result"].get("value", 0)

    def _answer(self, paused: Message) -> None:
        started = time.monotonic()
        try:
            reply = self._reply_to(paused)
        except RefusedError as error:
            reply = None
            self.refusals.append(f"{paused['request']['url'].split('?')[0][:200]} ({error})")
        # Waiting for the site, politely, is not the page's own time.
        self.stop_at += time.monotonic() - started
        self.tab.deadline += min(
            time.monotonic() - started, self.renderer.delay + robots.LONGEST_DELAY_SECONDS
        )
        if not reply:
            self.tab.send("Fetch.failRequest", requestId=paused["requestId"], errorReason="Aborted")
            return
        self.tab.send(
            "Fetch.fulfillRequest",
            requestId=paused["requestId"],
            responseCode=reply.status,
            responsePhrase="Relayed",
            responseHeaders=[{"name": n, "value": v} for n, v in reply.headers.items() if n in PASSED_ON],
            body=b64encode(reply.body).decode(),
        )

    def _reply_to(self, paused: Message) -> Reply | None:
        request, kind = paused["request"], paused["resourceType"]
        url = absolute(request["url"])
        if kind == "Document" and not self.frame:
            self.frame, self.stop_at = paused["frameId"], time.monotonic() + LONGEST_RUN_SECONDS
            return self.reply
        if kind == "Document" and paused["frameId"] == self.frame and url != self.reply.url:
            self.moved_to = url
        if kind not in NEEDED or not url:
            return None
        if request["method"] != "GET":
            raise RefusedError("A crawl only reads, and sends nothing.")
        self.requests += 1
        if self.requests > MAX_REQUESTS:
            raise RefusedError(f"The page makes more than {MAX_REQUESTS} requests.")
        wanted = {
            name: value for name, value in request["headers"].items() if name.lower() in ("accept", "origin")
        }
        return self.renderer.fetch(url, kind, wanted)
