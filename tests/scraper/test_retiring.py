import pytest
from django.urls import reverse

from corpus import lifecycle
from corpus.models import Document
from scraper.models import Scraper

from .conftest import live, run_here
from .site import Answer, html

ALL = {"/", *(f"/p{n}" for n in range(6))}


@pytest.fixture(autouse=True)
def crawled(scraper, site):
    site.fill(6)
    run_here(scraper)
    assert live(site) == ALL


@pytest.mark.parametrize("status", [404, 410])
def test_a_removed_page_is_retired_at_once_though_its_link_went_too(scraper, site, status):
    site.fill(5)
    site["/p5"] = Answer("", status)
    assert "Pages retired: 1" in run_here(scraper).summary
    assert live(site) == ALL - {"/p5"}


def test_a_retired_page_comes_back_with_its_source(scraper, site):
    page = site.pop("/p0")
    run_here(scraper)
    site["/p0"] = page
    run_here(scraper)
    assert live(site) == ALL


def test_a_page_that_an_editor_restores_is_not_retired_again(scraper, site):
    del site["/p0"]
    run_here(scraper)
    assert lifecycle.restore(Document.objects.all()) == 1
    run_here(scraper)
    assert live(site) == ALL


def test_an_unlinked_page_is_retired_after_two_complete_runs(scraper, site):
    site.fill(5)
    run_here(scraper)
    assert live(site) == ALL
    run_here(scraper)
    assert live(site) == ALL - {"/p5"}


def test_absence_from_runs_that_the_budget_cut_short_does_not_count(scraper, site):
    Scraper.objects.update(page_budget=6)
    for _ in range(3):
        assert run_here(scraper).status == "finished"
    assert live(site) == ALL


def test_a_failing_page_and_the_pages_behind_it_are_kept(scraper, site):
    site.update({"/p0": html("Hub", links=["/behind"]), "/behind": html("Behind")})
    run_here(scraper)
    site["/p0"] = Answer("", 500)
    for _ in range(3):
        assert run_here(scraper).status == "finished"
    assert live(site) == ALL | {"/behind"}


def test_a_page_that_another_scraper_still_finds_is_kept(scraper, site):
    run_here(Scraper.objects.create(name="Other", start_urls=f"{site.url}/p5"))
    site.fill(5)
    for _ in range(3):
        run_here(scraper)
    assert live(site) == ALL


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (Answer("", 503), "failed"),
        (Answer("", 403), "locked_out"),
        (html("Sorry", "Our website is temporarily unavailable."), "failed"),
        (Answer("", 404), "review"),
    ],
)
def test_an_outage_retires_and_overwrites_nothing(scraper, site, answer, status):
    before = set(Document.objects.live().values_list("text", flat=True))
    site.clear()
    site["*"] = answer
    for _ in range(3):
        assert run_here(scraper).status == status
    assert set(Document.objects.live().values_list("text", flat=True)) == before


@pytest.mark.parametrize(("command", "left"), [("accept", ALL - {"/p0", "/p1"}), ("keep", ALL)])
def test_retiring_over_a_fifth_waits_for_an_editor(scraper, site, admin_client, command, left):
    del site["/p0"], site["/p1"]
    run = run_here(scraper)
    assert (run.status, live(site)) == ("review", ALL)
    page = admin_client.get(reverse("admin:scraper_run_change", args=[run.pk])).text
    assert "Pages it would retire" in page
    assert f'name="command" value="{command}"' in page

    admin_client.post(reverse("admin:scraper_run_command", args=[run.pk]), {"command": command})
    assert live(site) == left


def test_a_later_run_withdraws_a_question_that_no_longer_stands(scraper, site, admin_client):
    del site["/p0"], site["/p1"]
    stale = run_here(scraper)
    site.fill(6)
    run_here(scraper)
    admin_client.post(reverse("admin:scraper_run_command", args=[stale.pk]), {"command": "accept"})
    assert live(site) == ALL
