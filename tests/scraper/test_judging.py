"""A run is judged before it publishes, and an editor has the last word."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from corpus import history, lifecycle
from corpus.models import Change, Document, Version
from scraper import runs
from scraper.crawling.crawl import Crawl
from scraper.models import Run, Scraper
from tests.corpus.editing import choose, upload

from .conftest import live, run_here, verdicts, visit
from .site import Answer, html, redirect

TOPICS = (
    "boats bikes lockers meals books beds loans jobs labs clubs trips gowns maps keys pools desks".split()
)
PATHS = ["/", *(f"/{topic}" for topic in TOPICS)]
# In no language that a list of wordings knows, and as long as the pages that it replaces.
NOTICE = "Wir sind gleich wieder da. Bitte versuchen Sie es in einer Stunde noch einmal. " * 4


def page(topic, price=10):
    return html(
        topic.title(), f"The fee for {topic} is ${price}. " + f"Ask the office about {topic} today. " * 8
    )


def home(topics=TOPICS):
    return html(
        "Home", "Welcome to the college and all that it offers. " * 8, [f"/{each}" for each in topics]
    )


def texts():
    return dict(Document.objects.live().values_list("url", "text"))


def text_of(site, path):
    return texts()[site.url + path]


def command(client, run, what):
    return client.post(
        reverse("admin:scraper_run_command", args=[run.pk]), {"command": what}, follow=True
    ).text


def run_page(client, run, **query):
    return client.get(reverse("admin:scraper_run_change", args=[run.pk]), query).text


@pytest.fixture(autouse=True)
def before(scraper, site):
    site.update({"/": home(), **{f"/{topic}": page(topic) for topic in TOPICS}})
    assert run_here(scraper).status == "finished"
    return texts()


def test_a_site_that_answers_everything_with_a_notice_changes_nothing_and_is_tried_again(
    scraper, site, before, admin_client
):
    pages = dict(site)
    site.clear()
    site["*"] = lambda hit: html("Hinweis", f"{NOTICE} {hit.path} {hit.at}")
    waits = []
    for _ in range(4):
        Scraper.objects.update(next_run_at=None, schedule="manual")
        run = run_here(scraper)
        assert (run.status, texts()) == ("review", before)
        when = Scraper.objects.get().next_run_at
        waits.append(when and round((when - timezone.now()) / timedelta(minutes=5)) * 5)
    assert waits == [15, 60, 240, None]
    assert "17 different pages now have the same text" in admin_client.get("/admin/").text

    site.update(pages | {"/boats": page("boats", 20)})
    assert run_here(scraper).status == "finished"
    assert (live(site), "$20" in text_of(site, "/boats")) == (set(PATHS), True)
    assert "waiting for you" not in admin_client.get("/admin/").text
    assert "moved on" in command(admin_client, run, "accept")


def test_a_section_that_is_down_waits_while_the_rest_is_published(scraper, site, before):
    site.update({f"/{topic}": html(topic.title(), NOTICE) for topic in [*TOPICS[:3], "new"]})
    site.update({"/": home([*TOPICS, "new"]), "/keys": page("keys", 20), "/maps": Answer("", 404)})
    assert run_here(scraper).status == "review"
    assert {url for url, text in texts().items() if text != before.get(url)} == {f"{site.url}/keys"}
    assert live(site) == set(PATHS)


def test_one_page_that_turns_into_something_else_of_the_same_length_waits(scraper, site, before):
    site["/boats"] = html("Hinweis", NOTICE)
    assert (run_here(scraper).status, texts()) == ("review", before)


def test_the_same_change_to_every_page_is_no_outage(scraper, site):
    site.update({f"/{topic}": page(topic, 20) for topic in TOPICS})
    assert "16 changed" in run_here(scraper).summary
    assert Run.objects.first().status == "finished"


def test_a_page_that_loses_most_of_its_text_waits_and_is_asked_about_once(
    scraper, site, before, admin_client
):
    site.update({"/boats": html("Boats", "Closed."), "/bikes": html("Bikes", "Sold out.")})
    run = run_here(scraper)
    assert texts() == before
    assert "Closed.</ins>" in run_page(admin_client, run)
    ids = {address.url.removeprefix(site.url): address.pk for address in scraper.addresses.all()}
    command(admin_client, run, f"accept:{ids['/boats']}")
    assert Run.objects.first().status == "review"
    command(admin_client, run, f"keep:{ids['/bikes']}")
    assert Run.objects.first().status == run_here(scraper).status == "finished"
    assert ("Closed." in text_of(site, "/boats"), "$10" in text_of(site, "/bikes")) == (True, True)
    site["/bikes"] = page("bikes", 20)
    run_here(scraper)
    assert "$20" in text_of(site, "/bikes")


@pytest.mark.parametrize("recovers", [False, True])
def test_a_proxy_that_starts_to_answer_404_retires_nothing(scraper, site, before, recovers):
    pages, site.conditional = dict(site), False
    site.hits.clear()
    site.clear()

    def answer(hit):
        asked = len({each.path for each in site.hits} & set(PATHS))
        is_again = len(site.hits_on(hit.path)) > 1
        is_down = asked > len(PATHS) - 2 and not (recovers and is_again)
        return Answer("", 404) if is_down or hit.path not in pages else pages[hit.path]

    site["*"] = answer
    run = run_here(scraper)
    assert (run.status, texts()) == ("review", before)
    assert "when asked for again" in run.summary


@pytest.mark.parametrize(
    "answer",
    [redirect("/"), redirect("/bikes"), html("Page not found"), html("Hoppla", "Diese Seite gibt es nicht.")],
    ids=["home", "moved", "says so", "as for any made-up address"],
)
def test_a_page_that_is_plainly_gone_goes_at_the_first_sound_run(scraper, site, answer):
    site["/boats"] = site["*"] = answer
    for _ in range(2):
        assert run_here(scraper).status == "finished"
        assert live(site) == set(PATHS) - {"/boats"}


def test_many_pages_sent_to_one_other_place_wait(scraper, site, before):
    site.update({f"/{topic}": redirect("/status") for topic in TOPICS[:3]} | {"/status": html("Status")})
    assert "3 pages now redirect to" in run_here(scraper).summary
    assert live(site) >= set(PATHS)


def test_a_cancelled_run_changes_nothing_and_the_next_one_reads_it_again(scraper, site, before):
    site["/boats"] = page("boats", 20)
    crawl = Crawl(scraper, runs.claim(runs.start(scraper, "a test").pk))
    while verdicts(site)["/boats"] != "read":
        visit(crawl, crawl.next(1))
    runs.cancel(scraper, "a test")
    assert texts() == before
    run_here(scraper)
    assert "$20" in text_of(site, "/boats")


def test_a_run_lists_what_it_did_and_can_be_undone(scraper, site, before, admin_client):
    site.update({"/": home([*TOPICS, "new"]), "/new": page("new"), "/boats": page("boats", 20)})
    del site["/maps"]
    run = run_here(scraper)
    run_here(scraper)
    Change.objects.update(at=F("at") - timedelta(days=100))
    history.forget_old()
    assert "<del>$10.</del><ins>$20.</ins>" in run_page(admin_client, run)
    assert ">New</a>" in run_page(admin_client, run, kind="added")
    assert ">Maps</a>" in run_page(admin_client, run, kind="retired")

    assert "Changes undone: 3." in command(admin_client, run, "undo")
    assert texts() == before
    assert "undone already" in command(admin_client, run, "undo")
    assert run_here(scraper).status == "review"
    assert ("$10" in text_of(site, "/boats"), "/maps" in live(site)) == (True, True)


def test_undoing_a_run_leaves_what_has_changed_since(scraper, site, admin_client):
    site.update({"/boats": page("boats", 20), "/bikes": page("bikes", 20)})
    run = run_here(scraper)
    site["/boats"] = page("boats", 30)
    run_here(scraper)
    lifecycle.delete(Document.objects.filter(title="Bikes"))
    assert "changed again: 2." in command(admin_client, run, "undo")
    assert ("$30" in text_of(site, "/boats"), "/bikes" in live(site)) == (True, False)


def test_an_outage_that_an_editor_accepted_can_be_undone(scraper, site, before, admin_client):
    site.update(dict.fromkeys(PATHS, html("Hinweis", NOTICE)))
    run = run_here(scraper)
    command(admin_client, run, "accept")
    assert len(texts()) == 1
    command(admin_client, run, "undo")
    assert texts() == before


def test_a_run_that_is_no_longer_kept_lets_its_versions_go(scraper, site):
    site["/boats"] = page("boats", 20)
    run_here(scraper)
    runs.forget(Run.objects.all())
    Change.objects.update(at=F("at") - timedelta(days=100))
    history.forget_old()
    assert not Version.objects.exists()


def test_a_crawl_asks_before_it_replaces_an_upload_and_never_retires_one(scraper, site, admin_client):
    mine = {"boats.md": b"# Boats\n\nThe fee is $15."}
    choose(admin_client, upload(admin_client, mine, url=f"{site.url}/boats"), "Replace Boats")
    for answer, status in [
        (page("boats"), "finished"),
        (Answer("", 404), "finished"),
        (page("boats", 20), "review"),
    ]:
        site["/boats"] = answer
        run = run_here(scraper)
        assert (run.status, "$15" in text_of(site, "/boats")) == (status, True)
    command(admin_client, run, "accept")
    assert "$20" in text_of(site, "/boats")


def test_an_excluded_page_stops_answering_at_once_and_returns_with_the_pattern_gone(
    scraper, site, admin_client
):
    form = {
        "name": "Site",
        "kind": "site",
        "schedule": "weekly",
        "page_budget": 50,
        "delay": 0,
        "paging": "link",
    }
    address = reverse("admin:scraper_scraper_change", args=[scraper.pk])
    said = admin_client.post(address, form | {"start_urls": site.url, "exclude": "/b*"}, follow=True).text
    assert "stopped answering: 4." in said
    assert run_here(scraper).status == "finished"
    assert live(site) == {path for path in PATHS if not path.startswith("/b")}
    admin_client.post(address, form | {"start_urls": site.url})
    assert live(site) == set(PATHS)


def test_a_better_reader_has_every_page_read_again(scraper, site, monkeypatch):
    run_here(scraper)
    monkeypatch.setattr("corpus.readers.VERSION", 999)
    for _ in range(2):
        run_here(scraper)
    assert [hit.status for hit in site.hits_on("/boats")] == [200, 304, 200, 304]
