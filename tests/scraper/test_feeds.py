from contextlib import suppress
from unittest.mock import Mock

import pytest
from django.urls import reverse
from hypothesis import given
from hypothesis import strategies as st

from campus.models import Event, Place
from corpus.page import UnreadableError
from scraper import credentials, feeds, runs
from scraper.feeds import paging
from scraper.fetching import Reply
from scraper.models import Run, Scraper

from .conftest import run_here
from .feeds import MAPPING, as_json, buildings, calendar, linked_pages, parameter
from .site import Answer, html

FIVE = buildings(Library=34.1, Gym=34.2, Union=34.3, Stables=34.4, Farm=34.5)
NAMES = {record["label"] for record in FIVE}


@pytest.fixture
def api(db, site):
    return Scraper.objects.create(
        name="Places", kind="json", fills="places", start_urls=f"{site.url}/api", mapping=MAPPING, delay=0
    )


@pytest.fixture
def ical(db, site):
    return Scraper.objects.create(name="Events", kind="ical", fills="events", start_urls=f"{site.url}/ics")


def places():
    return set(Place.objects.values_list("name", flat=True))


def two_from(start):
    return FIVE[start : start + 2]


def by_header(hit):
    start = parameter(hit, "from", 0)
    links = '</api>; rel="first"' + (f', </api?from={start + 2}>; rel="next"' if start < 4 else "")
    return as_json(two_from(start), headers={"Link": links})


def by_cursor(hit):
    start = parameter(hit, "after", 0)
    return as_json({"data": two_from(start), "meta": {"last": str(start + 2) if start < 4 else None}})


def by_counted_pages(hit):
    page = parameter(hit, "page", 1)
    return as_json({"places": two_from(2 * page - 2), "page": {"total": 3}}, status=200 if page < 4 else 404)


@pytest.mark.parametrize(
    ("answer", "fields"),
    [
        (linked_pages(FIVE), {}),
        (by_header, {}),
        (by_cursor, {"paging": "cursor", "page_parameter": "after", "next_path": "meta.last"}),
        (by_counted_pages, {"paging": "page"}),
        (lambda hit: as_json(two_from(2 * parameter(hit, "page", 1) - 2)), {"paging": "page"}),
        (lambda hit: as_json({"a": {"b": two_from(parameter(hit, "offset", 0))}}), {"paging": "offset"}),
        (as_json({"tags": [{}], "rows": FIVE}), {"records_path": "rows"}),
    ],
)
def test_every_style_of_paging_is_read_to_its_end(api, site, answer, fields):
    site["/api"] = answer
    Scraper.objects.update(**fields)
    assert run_here(api).summary.startswith("5 added")
    assert places() == NAMES


@pytest.mark.parametrize(
    ("second_page", "why"),
    [
        (Answer(""), "empty"),
        (Answer('{"results": [{"label": "Un'), "not valid JSON"),
        (Answer("[]", headers={"Content-Length": 900}), "connection broke"),
        (html("Sign in"), "not valid JSON"),
        (as_json({"results": [], "next": None}), "has 5 records, but gave 2"),
        (as_json({"results": FIVE[:2], "next": "?from=2"}), "repeats an earlier page"),
        (as_json({"results": FIVE[2:], "has_more": True}), "there is more"),
        (as_json({"error": "quota", "results": []}), "error message"),
        (as_json({"message": "hello"}), "no list of records"),
        (Answer("", 429, {"Retry-After": "3600"}), "rate-limited"),
        (Answer("", 500, {"Retry-After": "0"}), "500"),
        (Answer("[]", 206), "206"),
        (Answer("", 401), "Check the credential"),
    ],
)
def test_a_bad_page_leaves_the_old_records_whole_and_says_why(api, site, second_page, why):
    site["/api"] = linked_pages(FIVE)
    run_here(api)
    site["/api?from=2"] = second_page
    run = run_here(api)
    assert run.status in ("failed", "locked_out")
    assert why in run.summary
    assert places() == NAMES


def test_an_empty_list_removes_nothing(api, site):
    site["/api"] = as_json(FIVE)
    run_here(api)
    site["/api"] = as_json([])
    assert run_here(api).status == "failed"
    assert places() == NAMES


@pytest.mark.parametrize("bad", [calendar(), Answer(calendar(Fair=1).body[:-16]), html("Sign in")])
def test_an_empty_cut_off_or_foreign_calendar_removes_nothing(ical, site, bad):
    site["/ics"] = calendar(Fair=1, Concert=2)
    run_here(ical)
    site["/ics"] = bad
    assert run_here(ical).status == "failed"
    assert Event.objects.count() == 2


def test_a_feed_that_crashes_every_attempt_is_given_up(api, site, monkeypatch):
    site["/api"] = as_json(FIVE)
    monkeypatch.setattr(feeds, "prepare", Mock(side_effect=MemoryError))
    run = runs.start(api, "a test")
    for _ in range(runs.MAX_STALLS):
        with pytest.raises(MemoryError):
            run_here(api, run)
        Run.objects.update(heartbeat_at=None)
    assert runs.claim(run.pk) is None
    assert Run.objects.get().status == "failed"


def test_a_short_rate_limit_is_waited_out(api, site):
    site["/api"] = lambda hit: as_json(FIVE) if site.hits[1:] else Answer("", 429, {"Retry-After": "1"})
    assert run_here(api).status == "finished"
    assert site.hits[1].at - site.hits[0].at >= 1


@pytest.mark.parametrize("spoil", [lambda rows: rows[:2], lambda rows: [{"at": {"y": 34}}, *rows[1:]]])
def test_a_feed_that_shrinks_or_spoils_rows_waits_for_an_editor(api, site, admin_client, spoil):
    rows = buildings(**{f"Hall {n}": 34 + n / 100 for n in range(30)})
    site["/api"] = as_json(rows)
    run_here(api)
    site["/api"] = as_json(spoil(rows))
    run = run_here(api)
    assert (run.status, len(places())) == ("review", 30)

    admin_client.post(reverse("admin:scraper_run_command", args=[run.pk]), {"command": "accept"})
    assert run_here(api, Run.objects.open().get()).status == "finished"
    assert len(places()) < 30


@pytest.mark.parametrize("scheme", ["bearer", "header", "query", "cookie"])
def test_the_token_reaches_its_own_host_only_and_no_log(api, site, other_site, settings, scheme):
    settings.BRONCOBOT_PRIVATE_HOSTS = [site.host, other_site.host]
    site["/api"] = as_json({"results": FIVE[:2], "next": f"{other_site.url}/rest"})
    other_site["/rest"] = as_json(FIVE[2:])
    sealed = credentials.seal("s3cret", site.url)
    Scraper.objects.update(credential_scheme=scheme, credential_name="key", sealed_secret=sealed)
    run = run_here(api)
    assert places() == NAMES
    assert "s3cret" in str(site.hits)
    assert "s3cret" not in str([other_site.hits, list(run.log.values())])


def test_a_preview_shows_the_records_and_stores_none(api, site, admin_client):
    site["/api"] = linked_pages(FIVE)
    page = admin_client.post(reverse("admin:scraper_preview", args=[api.pk])).text
    assert "5 added" in page
    assert "Stables" in page
    assert not places()


def test_deleting_a_feed_removes_its_records(api, site, admin_client):
    site["/api"] = as_json(FIVE)
    run_here(api)
    admin_client.post(reverse("admin:scraper_scraper_delete", args=[api.pk]), {"post": "yes"})
    assert not places()


KEYS = st.sampled_from(["results", "next", "total", "meta", "page", "has_more", "cursor", "a"])
LEAVES = st.none() | st.booleans() | st.integers(-2, 5) | st.text(max_size=5)
JSON = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner))


@given(JSON, st.sampled_from(Scraper.Paging))
def test_any_json_gives_records_or_a_reason(body, style):
    feed = Scraper(start_urls="https://api.example.edu/", paging=style, page_budget=3)
    content = as_json(body).body.encode()
    with suppress(UnreadableError):
        records = paging.read_all(feed, lambda url: Reply(url, 200, {}, content), lambda *counts: None)
        assert all(isinstance(record, dict) for record in records)


def test_a_feeds_run_lists_what_it_changed_and_leads_to_its_undoing(api, site, admin_client):
    site["/api"] = as_json(FIVE)
    run_here(api)
    site["/api"] = as_json(buildings(Library=34.9, Gym=34.2, Union=34.3, Stables=34.4, Pool=34.6))
    run = run_here(api)
    page = admin_client.get(reverse("admin:scraper_run_change", args=[run.pk])).text
    undo = reverse("admin:campus_import_change", args=[run.imported_id])
    assert all(part in page for part in ("Added: 1", "Removed: 1", "<del>34.1</del>", undo))
    admin_client.post(undo)
    assert places() == NAMES
