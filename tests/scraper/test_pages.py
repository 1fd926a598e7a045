"""What a crawl makes of each kind of page and link."""

import re

import pytest

from corpus import lifecycle
from corpus.models import Document, State
from scraper.crawling import crawl
from scraper.models import Scraper
from tests.corpus.samples import scanned_pdf

from .conftest import live, run_here, verdicts
from .site import Answer, html, redirect

LOGIN_FORM = (
    '<form><label>User <input name="u"></label><label>Password <input type="Password"></label></form>'
)
APP = '<noscript>Please enable JavaScript.</noscript><div id="root"></div><script src="a.js"></script>'


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (html("Draft", head='<meta name="ROBOTS" content="NoIndex, follow">'), "noindex"),
        (Answer(html("Draft"), headers={"X-Robots-Tag": "noindex"}), "noindex"),
        (Answer(html("Public"), headers={"X-Robots-Tag": "otherbot: noindex"}), "added"),
        (html("Page Not Found | Example University"), "soft_404"),
        (html("Oops", "Sorry, we couldn’t find that page."), "soft_404"),
        (html("HIST 404: Modern Europe", "It meets in room 404."), "added"),
        (html("Lost and Found", "Items not found within a week go to the police."), "added"),
        (html("Portal", LOGIN_FORM), "login"),
        (html("Log in with your campus account", '</p><form><input name="mail"></form><p>'), "login"),
        (html("How to log in", "Use your campus account."), "added"),
        (html("Newsletter", '</p><form><input type="email"></form><p>'), "added"),
        (html("Example University", "</p><h2>This page can’t be found.</h2><p>"), "soft_404"),
        ("<title>Access Denied</title><h1>Access Denied</h1>Reference #18.5d3c1402.1690", "failed"),
        ("<body>Anfrage abgelehnt. Ihre ID: 4471190233</body>", "failed"),
        ('<h1>One moment</h1>Confirm that you are human.<div class="cf-turnstile"></div>', "failed"),
        (html("Advising", "Join with meeting ID 81234567890."), "added"),
        (html("If your appeal is denied", "You may ask once more."), "added"),
        (html("Library", "Open daily.").replace("<nav>", f"<nav>{LOGIN_FORM}"), "added"),
        (Answer("", 401), "login"),
        (redirect("https://idp.example.edu/login?ticket=1"), "login"),
        (APP, "javascript"),
        (html("Offices", "<b>{{ office.name }}</b>", head="<script></script>"), "javascript"),
        (html("Hours", "Open 8 to 5.", head='<script src="a.js"></script>'), "added"),
        (html("Back soon", "The site is down for maintenance."), "failed"),
        (html("Moved", head='<meta http-equiv="Refresh" content="0; URL=/">'), "redirect"),
        (redirect("/page"), "refused"),
        (Answer(b"\x89PNG", type="image/png"), "unreadable"),
        (Answer(b"%PDF-1.4 and no more", type="application/pdf"), "unreadable"),
        (Answer(""), "unreadable"),
        (
            html("Odd\0 title", "A NUL\0 inside.", links=["/a\0b", "http://[", "mailto:a@example.edu"]),
            "added",
        ),
    ],
)
def test_each_kind_of_reply_gets_its_outcome(scraper, site, answer, verdict):
    site.update({"/": html("Home", links=["/page"]), "/page": answer})
    run_here(scraper)
    assert verdicts(site)["/page"] == verdict
    assert ("/page" in live(site)) == (verdict == "added")


@pytest.mark.parametrize(
    ("encoding", "content_type", "head"),
    [
        ("utf-8", "text/html", ""),
        ("utf-16", "text/html", ""),
        ("cp1252", "text/html", ""),
        ("cp1252", "text/html; charset=ISO-8859-1", ""),
        ("cp1252", "text/html", '<meta charset="windows-1252">'),
    ],
)
def test_every_encoding_gives_the_same_text(scraper, site, encoding, content_type, head):
    site["/"] = Answer(html("Café", "It’s open – daily.", head=head).encode(encoding), type=content_type)
    run_here(scraper)
    assert "It’s open – daily." in Document.objects.get(title="Café").text


def test_globs_choose_the_pages_and_a_linked_pdf_is_tried_wherever_it_is_kept(scraper, site):
    links = ["/aid", "/aid/loans", "/aid/old/2009", "/aid/loans?print=1", "/sport", "/files/a.pdf"]
    site.update(
        {"/": html("Home", links=[*links, "https://other.example.edu/aid/"]), "*": lambda hit: html(hit.path)}
    )
    Scraper.objects.update(include="/aid/*", exclude="*/old/*\n*?print=*")
    run_here(scraper)
    assert live(site) == {"/", "/aid", "/aid/loans", "/files/a.pdf"}
    assert scraper.addresses.get(url__contains="other.example").reason == "It is on another site."


def test_a_sitemap_is_enough_to_start_from(scraper, site):
    site["/map"] = Answer(f"<urlset><url><loc>{site.url}/a</loc></url></urlset>", type="text/xml")
    site["/a"] = html("A")
    Scraper.objects.update(start_urls="", sitemap=f"{site.url}/map")
    assert run_here(scraper).status == "finished"
    assert live(site) == {"/a"}


def test_the_budget_is_spent_nearest_the_start(scraper, site):
    site.update({"/": html("Home", links=["/a", "/b"]), "/a": html("A", links=["/deep"]), "/b": html("B")})
    Scraper.objects.update(page_budget=3)
    run_here(scraper)
    assert live(site) == {"/", "/a", "/b"}
    assert verdicts(site)["/deep"] == "over_budget"


def test_a_page_gives_way_to_its_canonical_one_only_if_that_can_be_indexed(scraper, site):
    def naming(title, canonical):
        return html(title, head=f'<link rel="canonical" href="{canonical}">')

    site["/"] = html("Home", links=["/print", "/stray", "/faulty", "/copy", "/a", "/b"])
    site.update({"/print": naming("Fees, to print", "/fees"), "/fees": html("Fees")})
    site.update({"/stray": naming("Stray", "/missing"), "/faulty": naming("Faulty", "/")})
    site.update({"/copy": naming("Copy", "https://other.example.edu/x")})
    site.update({"/a": naming("A", "/b"), "/b": naming("B", "/a")})
    run_here(scraper)
    assert live(site) == {"/", "/fees", "/stray", "/faulty", "/copy", "/b"}


def test_a_spelling_that_fails_does_not_hide_the_one_that_works(scraper, site):
    site.update({"/": html("Home", links=["/Dept/index.html", "/dept/"]), "/dept/": html("Department")})
    run_here(scraper)
    site["/"] = html("Home", links=["/DEPT"])
    run_here(scraper)
    assert live(site) == {"/", "/dept/"}


def test_links_marked_nofollow_are_recorded_but_not_fetched(scraper, site):
    site["/"] = html("Home", '<a rel="nofollow" href="/print">Print</a>')
    run_here(scraper)
    assert verdicts(site)["/print"] == "out_of_scope"
    assert not site.hits_on("/print")


def counting(template, text):
    def answer(hit):
        number = int(re.findall(r"\d+", hit.path)[0])
        return html("Events", text(number), links=[template.format(number + 1)])

    return answer


@pytest.mark.parametrize(
    ("first", "template", "text", "most"),
    [
        ("/calendar?year=2030", "/calendar?year={}", lambda n: f"No events in {n}.", 15),
        ("/events/2030/01", "/events/{}/01", lambda n: "A talk. " * (n % 97), 65),
        ("/list?page=1", "/list?page={}", lambda n: f"Page {n} is empty.", 15),
        ("/list/1", "/list/{}", lambda n: "Nothing more.", 15),
        ("/1/loop/", "loop/", lambda n: "Again.", 5),
    ],
)
def test_an_endless_series_is_left(scraper, site, first, template, text, most):
    site.update(
        {
            "/": html("Home", links=[first]),
            "/robots.txt": "",
            "/sitemap.xml": "",
            "*": counting(template, text),
        }
    )
    run = run_here(scraper)
    assert run.status == "finished"
    assert run.done <= most
    assert "trap" in verdicts(site).values()


def test_a_catalog_of_query_strings_and_a_chain_of_real_pages_are_not_traps(scraper, site):
    site["/"] = html("Home", links=["/step/1", *(f"/course?id={n}" for n in range(15))])
    site["/course"] = lambda hit: html(f"Course {hit.path[11:]}")
    site.update({f"/step/{n}": html(f"Step {n}", links=[f"/step/{n + 1}"]) for n in range(1, 16)})
    run_here(scraper)
    assert len(live(site)) == 31


def test_the_scanned_pages_of_a_pdf_are_named_even_when_it_has_not_changed(scraper, site):
    site["/"] = Answer(scanned_pdf(["Permits are sold online.", None]), type="application/pdf")
    for verdict in ("added", "unchanged"):
        run_here(scraper)
        assert "Page 2 is a scan" in scraper.addresses.get(verdict=verdict).reason
    assert site.hits_on("/")[-1].status == 304


def test_a_sites_footer_is_dropped_while_its_first_crawl_is_under_way(scraper, site, monkeypatch):
    monkeypatch.setattr(crawl, "LEARN_AFTER_PAGES", 6)
    monkeypatch.setattr(crawl.Crawl, "finish", lambda self: None)
    site.fill(14)
    site.update(
        {path: page.replace("</main>", "<p>Made by elves.</p></main>") for path, page in site.items()}
    )
    run_here(scraper)
    assert Document.objects.filter(source__contains="elves").exclude(text__contains="elves").count() == 15


def test_a_hidden_page_stays_hidden(scraper, site):
    site["/"] = html("Home", "Old text.")
    run_here(scraper)
    lifecycle.hide(Document.objects.all())
    site["/"] = html("Home", "New text.")
    run_here(scraper)
    assert Document.objects.get().state == State.HIDDEN


def test_a_deleted_document_is_fetched_whole_again(scraper, site):
    site["/"] = html("Home")
    run_here(scraper)
    lifecycle.delete(Document.objects.all())
    run_here(scraper)
    assert live(site) == {"/"}
