"""Reads all the pages of a JSON API, or says why what came cannot be trusted to be all."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import orjson
from w3lib.url import add_or_replace_parameter, url_query_parameter

from corpus.page import UnreadableError
from corpus.readers.text import decode
from scraper.fetching import MAX_BYTES, TOO_LARGE, Reply
from scraper.models import Scraper
from scraper.scope import absolute

Paging = Scraper.Paging

LISTS = ("results", "data", "items", "records", "features", "value")
NEXT_LINKS = ("next", "next_page_url", "next_url", "nextUrl", "@odata.nextLink", "next.href")
CURSORS = ("next_cursor", "nextCursor", "nextPageToken", "next_page_token", "cursor", "after", "next")
TOTALS = ("total", "total_count", "totalCount", "total_results", "totalResults", "count", "@odata.count")
PAGE_COUNTS = ("total_pages", "totalPages", "last_page", "page.total")
MORE = ("has_more", "hasMore", "has_next", "exceededTransferLimit")
ERRORS = ("error", "errors")
ENVELOPES = ("", "meta.", "links.", "_links.", "paging.", "pagination.", "meta.pagination.")
NEXT_IN_HEADER = re.compile(r"<([^<>]+)>[^<]{0,200}?\brel=\"?next\b", re.IGNORECASE)


def read_all(feed: Scraper, fetch: Callable[[str], Reply], report: Callable[[int, int], None]) -> list[dict]:
    """`report` gets the pages and the records so far."""
    url = feed.starts[0]
    records: list[dict] = []
    earlier_pages: set[int] = set()
    size = total = 0
    for number in range(1, feed.page_budget + 1):
        reply = fetch(url)
        if (size := size + len(reply.body)) > MAX_BYTES:
            raise UnreadableError(TOO_LARGE)
        body = _parse(reply, number)
        found = _records(body, feed.records_path, number)
        if found and (content := hash(repr(found))) in earlier_pages:
            raise UnreadableError(f"Page {number} repeats an earlier page. Check the paging settings.")
        if found:
            earlier_pages.add(content)
        records += found
        report(number, len(records))
        total = max(total, _first(body, TOTALS, int) or 0)
        if not (
            url := _next_url(feed, url, reply, body, len(found), done=0 < total == len(records) > len(found))
        ):
            _check_whole(body, number, len(records), total)
            return records
    raise UnreadableError(f"It has more than the {feed.page_budget:,} pages that its budget allows.")


def _parse(reply: Reply, number: int) -> Any:
    try:
        body = orjson.loads(decode(reply.body))
    except orjson.JSONDecodeError as error:
        raise UnreadableError(f"Page {number} is not valid JSON: {error}.") from error
    if isinstance(body, dict) and any(body.get(name) for name in ERRORS):
        raise UnreadableError(f"Page {number} holds an error message in place of, or beside, its records.")
    return body


def _records(body: Any, path: str, number: int) -> list[dict]:
    found = _at(body, path) if path else _only_list(body)
    if not isinstance(found, list) or not all(isinstance(record, dict) for record in found):
        where = f" at {path}" if path else ". Say where it is under “List of records”"
        raise UnreadableError(f"Page {number} has no list of records{where}.")
    return found


def _only_list(body: Any, depth: int = 3) -> list | None:
    if not isinstance(body, dict) or not depth:
        return body if isinstance(body, list) else None
    usual = [body[name] for name in LISTS if name in body]
    others = [value for name, value in body.items() if name not in (*ERRORS, "links")]
    for values in (usual, others):
        lists = [found for value in values if (found := _only_list(value, depth - 1)) is not None]
        if len(lists) == 1:
            return lists[0]
    return None


def _next_url(feed: Scraper, url: str, reply: Reply, body: Any, found: int, *, done: bool) -> str:
    """`done` says that the pages so far add up to the stated total, so asking for another may be an error."""
    parameter = feed.page_parameter or feed.paging
    paths = [feed.next_path] if feed.next_path else None
    if feed.paging == Paging.LINK:
        header = NEXT_IN_HEADER.search(reply.headers.get("link", ""))
        link = _first(body, paths or NEXT_LINKS, str) or (header[1] if header else "")
        if link and not absolute(link, reply.url):
            raise UnreadableError("Its link to the next page is not a web address.")
        return link and absolute(link, reply.url)
    if feed.paging == Paging.CURSOR:
        cursor = _first(body, paths or CURSORS, str, int)
        return add_or_replace_parameter(url, parameter, str(cursor)) if cursor else ""
    by_page = feed.paging == Paging.PAGE
    position = url_query_parameter(url, parameter) or ("1" if by_page else "0")
    if not position.isdecimal():
        raise UnreadableError(f"The URL's {parameter} parameter is not a number.")
    page_count = _first(body, PAGE_COUNTS, int) if by_page else None
    first_page_is_zero = url_query_parameter(feed.starts[0], parameter) == "0"
    is_last = page_count is not None and int(position) + first_page_is_zero >= page_count
    if not found or done or is_last or _says_it_is_last(body):
        return ""
    return add_or_replace_parameter(url, parameter, str(int(position) + (1 if by_page else found)))


def _says_it_is_last(body: Any) -> bool:
    return _first(body, MORE, bool) is False or (isinstance(body, dict) and body.get("next", "") is None)


def _check_whole(body: Any, pages: int, records: int, total: int) -> None:
    if records < total:
        claim = f"It says that it has {total:,} records, but gave {records:,}."
    elif pages < (page_count := _first(body, PAGE_COUNTS, int) or 0):
        claim = f"It says that it has {page_count:,} pages, but gave {pages:,}."
    elif _first(body, MORE, bool):
        claim = "Its last page says that there is more."
    else:
        return
    raise UnreadableError(f"{claim} If this happens again, check the paging settings.")


def _first(body: Any, paths: Iterable[str], *types: type) -> Any:
    values = (_at(body, envelope + path) for path in paths for envelope in ENVELOPES)
    return next((value for value in values if type(value) in types), None)


def _at(value: Any, path: str) -> Any:
    """Follow a dotted path. A key may hold dots itself, as OData's do."""
    while isinstance(value, dict) and path not in value and "." in path:
        key, _, path = path.partition(".")
        value = value.get(key)
    return value.get(path) if isinstance(value, dict) else None
