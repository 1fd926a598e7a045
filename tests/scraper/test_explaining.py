"""Each cause of a missing page is named, with a remedy that works for it."""

import pytest
from django.urls import reverse

from corpus import lifecycle, sections
from corpus.models import NOBODY, Document
from scraper import runs
from scraper.crawling.crawl import Crawl
from scraper.models import Address, Scraper

from .conftest import live, run_here, visit
from .site import Answer, html, redirect

FETCH = "Add it by URL"


@pytest.fixture
def why(admin_client, site):
    def ask(path):
        reply = admin_client.get(reverse("admin:scraper_why"), {"url": site.url + path})
        found = reply.context["explanation"]
        remedies = [*found.remedies, *(remedy for cause in found.causes for remedy in cause.remedies)]
        assert all(admin_client.get(remedy.url).status_code == 200 for remedy in remedies)
        return reply.text

    return ask


@pytest.mark.parametrize(
    ("answer", "cause", "remedy"),
    [
        (
            html("Draft", head='<meta name="robots" content="none">'),
            "asks not to be indexed",
            "paste its text",
        ),
        (Answer("", 401), "needs a login", "Give the scraper a credential"),
        (redirect("/"), "It redirects to", "See whether it is indexed"),
        (Answer("", 500), "answered 500", "Run the scraper"),
        (Answer("", 404), "answered 404", ""),
    ],
)
def test_fetching_again_is_not_offered_where_it_would_fail(scraper, site, why, answer, cause, remedy):
    site.update({"/": html("Home", links=["/page"]), "/page": answer})
    run_here(scraper)
    page = why("/page")
    assert (cause in page, remedy in page, FETCH in page) == (True, True, False)


def test_a_page_that_robots_txt_bars_can_be_pasted(scraper, site, why, admin_client):
    site.update({"/": html("Home", links=["/staff"]), "/robots.txt": "User-agent: *\nDisallow: /staff"})
    run_here(scraper)
    Address.objects.filter(key__endswith="/staff").update(verdict="robots")  # Scrapy would have found so
    assert FETCH not in why("/staff")
    refused = admin_client.post(reverse("admin:scraper_add_url"), {"url": f"{site.url}/staff"})
    [remedy] = refused.context["remedies"]
    assert f'value="{site.url}/staff"' in admin_client.get(remedy.url).text
    admin_client.post(remedy.url, {"title": "Staff", "text": "Call us.", "url": f"{site.url}/staff"})
    assert "/staff" in live(site)
    assert "text that cites it is" in why("/staff")


def test_what_an_editor_did_is_named(scraper, site, why):
    site.fill(4)
    run_here(scraper)
    lifecycle.delete(Document.objects.filter(title="Topic 0"))
    lifecycle.hide(Document.objects.filter(title="Topic 1"))
    sections.hide(f"{site.url}/p2", NOBODY)
    Scraper.objects.update(exclude="/p3\n/news/*")
    run_here(scraper)
    lifecycle.delete(Document.objects.filter(title="Topic 0"))
    expected = {
        "/index.html": "It is indexed.",
        "/p0": "an editor deleted it",
        "/p1": "an editor hid it",
        "/p2": "Stop hiding that section",
        "/p3": "exclude pattern /p3",
        "/news/1": "exclude pattern /news/*",
    }
    for path, answer in expected.items():
        page = why(path)
        assert (answer in page, FETCH in page) == (True, False), path
    assert "No page or sitemap" in why("/lonely")


def test_a_run_that_was_cut_short_is_named(scraper, site, why):
    site.fill(3)
    assert "has not run yet" in why("/p2")
    crawl = Crawl(scraper, runs.claim(runs.start(scraper, "a test").pk))
    visit(crawl, crawl.next(1))
    runs.cancel(scraper, "a test")
    assert all("was cancelled before" in why(path) for path in ("/p2", "/deeper"))
    Scraper.objects.update(page_budget=2)
    run_here(scraper)
    assert all("Raise the page budget" in why(path) for path in ("/p2", "/deeper"))


def test_a_site_that_no_scraper_covers_can_be_fetched(db, why):
    page = why("/page")
    assert "no scraper covers its site" in page
    assert FETCH in page
