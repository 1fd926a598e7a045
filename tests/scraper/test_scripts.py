"""Pages that need JavaScript, in a real Chromium."""

import pytest
from django.core.management import call_command

from corpus import tasks
from corpus.models import Document
from corpus.readers import recognition
from corpus.readers.pictures import as_pdf
from scraper import chromium, single
from scraper.models import Scraper
from tests.corpus.test_rereading import photo

from .conftest import run_here
from .site import Answer, html

needs_browser = pytest.mark.skipif(not chromium.program(), reason="needs Chromium")
APP = '<link rel="stylesheet" href="/a.css"><div id="root"></div><script src="/app.js"></script>'
FILL = """fetch('/hours.json').then(reply => reply.json()).then(hours =>
  document.querySelector("#root").innerHTML =
  `<h1>Hours</h1><p>The café closes at <b class="old">8 PM</b> ${hours.closes}.</p>
  <a href="/more">More</a>`);"""


@pytest.fixture
def app(site):
    site["/"], site["/app.js"] = APP, Answer(FILL, type="text/javascript; charset=utf-8")
    site["/a.css"] = Answer(".old { text-decoration: line-through }", type="text/css")
    site["/hours.json"] = Answer('{"closes": "9 PM"}', type="application/json")
    return site


@needs_browser
def test_an_empty_page_is_read_once_its_scripts_have_run_and_they_reach_only_what_a_crawl_may(
    scraper, app, other_site, settings
):
    settings.BRONCOBOT_PRIVATE_HOSTS.append(other_site.host)
    scraper.exclude = "/staff/*"
    app["/robots.txt"] = Answer("User-agent: *\nDisallow: /barred", type="text/plain")
    app["/moved"] = Answer(status=302, headers={"Location": f"{other_site.url}/redirected"})
    app["/app.js"].body += f"""
        for (const url of ['/barred', '/staff/pay', '/moved', '{other_site.url}/asked']) fetch(url);
        fetch('/posted', {{method: 'POST'}});
        new WebSocket('ws://{other_site.host}/socket');
        new Worker(URL.createObjectURL(new Blob([`fetch('{other_site.url}/worker')`])));
        document.body.appendChild(document.createElement('iframe')).src = '{other_site.url}/framed';"""
    found = single.read_url(f"{app.url}/", scraper)
    assert "The café closes at 9 PM." in found.page.markdown
    assert found.links[0] == f"{app.url}/more"
    assert "robots.txt forbids" in found.page.warning
    assert {hit.path for hit in app.hits} == {
        "/",
        "/robots.txt",
        "/a.css",
        "/app.js",
        "/hours.json",
        "/moved",
    }
    assert not other_site.hits


@needs_browser
def test_a_marked_page_fails_whole_while_its_data_does(scraper, app):
    app["/"], app["/hours.json"] = (
        html("Café", f"We serve coffee all day. {APP}" + "Come in. " * 30),
        Answer(status=503),
    )
    assert single.read_url(f"{app.url}/", scraper).page
    scraper.scripted = "/*"
    found = single.read_url(f"{app.url}/", scraper)
    assert (found.verdict, "503" in found.reason) == ("failed", True)


@needs_browser
def test_a_crawl_follows_the_links_that_scripts_write(real_processes, app):
    app["/more"] = html("Menu")
    call_command("crawl", Scraper.objects.create(name="Site", start_urls=app.url, delay=0).name)
    assert "9 PM" in Document.objects.get(title="Hours").text
    assert Document.objects.filter(title="Menu").exists()


def test_without_a_browser_the_reason_says_how_to_get_one(db, app, settings):
    settings.BRONCOBOT_BROWSER = "no-such-browser"
    found = single.read_url(f"{app.url}/")
    assert (found.verdict, "apt install chromium" in found.reason) == ("javascript", True)


@pytest.mark.skipif(not recognition.is_installed(), reason="needs `make scans`")
def test_a_crawled_scan_is_recognised_and_the_next_crawl_keeps_its_text(scraper, site):
    site["/"], site.conditional = Answer(as_pdf(photo()), type="application/pdf"), False
    run_here(scraper)
    tasks.read_scans()
    run_here(scraper)
    document = Document.objects.get()
    assert ("$1,235.50" in document.text, document.is_recognised, document.version) == (True, True, 1)
