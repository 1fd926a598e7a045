"""Real crawls: Scrapy in a process of its own, against servers on loopback."""

import gzip
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from corpus.models import Chunk, Document, Origin, State
from scraper import credentials, fetching
from scraper.models import Address, Scraper
from scraper.network import FetchError

from .certificates import self_signed
from .conftest import live, verdicts
from .site import Answer, Site, html, pdf, redirect


def crawl(target):
    call_command("crawl", target, stdout=(output := StringIO()))
    return output.getvalue()


def sitemap(root, entry, urls):
    entries = "".join(f"<{entry}><loc>{url}</loc></{entry}>" for url in urls)
    return (
        f'<?xml version="1.0"?><{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{root}>'
    )


def test_a_crawl_gives_every_url_an_outcome_and_the_next_one_changes_nothing(real_processes, site, add_page):
    ingested = add_page("# Aid\n\nLast year's text.", f"{site.url}/aid/index.html")
    starter = add_page("# Summary\n\nA starter summary.", origin=Origin.STARTER)
    site["/robots.txt"] = Answer(
        f"User-agent: *\nDisallow: /staff\nSitemap: {site.url}/maps.xml", type="text/plain"
    )
    site["/maps.xml"] = sitemap("sitemapindex", "sitemap", [f"{site.url}/map.xml.gz"])
    packed = gzip.compress(sitemap("urlset", "url", [f"{site.url}/unlinked"]).encode())
    site["/map.xml.gz"] = Answer(packed, type="application/gzip")
    site["/unlinked"] = html("Only in the sitemap")
    site["/aid"] = redirect("/aid/", 301)
    site["/aid/"] = html("Aid", "The priority deadline is March 2.")
    site["/guide.pdf"] = Answer(pdf("Permits cost 231 dollars a semester."), type="application/pdf")
    site["/huge.pdf"] = Answer("", headers={"Content-Length": fetching.MAX_BYTES + 1})
    site["/broken"] = Answer("Oops", 500)
    site["/"] = html(
        "Home", links=["aid", "/staff", "/guide.pdf", "/huge.pdf", "/broken", "/gone", "/logo.png"]
    )
    Scraper.objects.create(name="Site", start_urls=site.url, delay=0)

    assert "3 added, 1 changed" in crawl("site")

    assert verdicts(site) == {
        **dict.fromkeys(["/robots.txt", "/maps.xml", "/map.xml.gz"], "sitemap"),
        **dict.fromkeys(["/", "/unlinked", "/guide.pdf"], "added"),
        **{"/aid/": "changed", "/staff": "robots", "/huge.pdf": "refused", "/broken": "failed"},
        **{"/gone": "gone", "/logo.png": "out_of_scope"},
    }
    assert not Address.objects.filter(reason="").exists()
    assert not site.hits_on("/staff")
    assert "March 2" in Document.objects.get(pk=ingested.pk).text
    assert "231 dollars" in Document.objects.get(url=f"{site.url}/guide.pdf").text
    assert Document.objects.get(pk=starter.pk).state == State.RETIRED

    chunks = set(Chunk.objects.values_list("pk", flat=True))
    assert "4 unchanged" in crawl("Site")
    assert [hit.status for hit in site.hits_on("/guide.pdf")] == [200, 304]
    assert set(Chunk.objects.values_list("pk", flat=True)) == chunks


def test_a_crawl_waits_as_asked_and_keeps_its_credential_to_one_host(
    real_processes, site, other_site, monkeypatch
):
    monkeypatch.setenv("BRONCOBOT_PRIVATE_HOSTS", f"{site.host},{other_site.host}")
    site["/robots.txt"] = Answer("User-agent: *\nCrawl-delay: 0.4", type="text/plain")
    site["/"] = html("Home", links=["/busy", "/away"])
    site["/busy"] = lambda hit: (
        html("Busy") if site.hits_on("/busy")[1:] else Answer("", 429, {"Retry-After": "2"})
    )
    site["/away"] = redirect(f"{other_site.url}/there")
    other_site["/there"] = html("There")
    Scraper.objects.create(
        name="Site",
        start_urls=site.url,
        include=f"/*\n{other_site.url}/*",
        delay=0,
        credential_scheme="bearer",
        sealed_secret=credentials.seal("s3cret", site.url),
    )

    assert "s3cret" not in crawl("Site")

    refused, served = site.hits_on("/busy")
    assert served.at - refused.at >= 2
    assert site.hits[-1].at - site.hits[0].at >= 0.4 * (len(site.hits) - 2)
    assert served.headers["Authorization"] == "Bearer s3cret"
    assert live(site) == {"/", "/busy", f"{other_site.url}/there"}
    assert not any("Authorization" in hit.headers for hit in other_site.hits)


@pytest.fixture
def untrusted_site(tmp_path):
    with Site(self_signed(tmp_path / "site.pem")) as started:
        started["/"] = html("Secure")
        yield started


def test_a_crawl_connects_to_no_private_address_and_trusts_no_unknown_certificate(
    real_processes, site, other_site, untrusted_site, monkeypatch
):
    monkeypatch.setenv("BRONCOBOT_PRIVATE_HOSTS", f"{site.host},{untrusted_site.host}")
    by_name = other_site.url.replace("127.0.0.1", "localhost")
    site["/"] = html("Home", links=["/inside", f"{by_name}/", f"{untrusted_site.url}/"])
    site["/inside"] = redirect(f"{other_site.url}/")
    include = "\n".join(f"{url}/*" for url in (site.url, other_site.url, by_name, untrusted_site.url))
    Scraper.objects.create(name="Site", start_urls=site.url, include=include, delay=0)

    crawl("Site")

    reasons = dict(Address.objects.values_list("url", "reason"))
    assert "BRONCOBOT_PRIVATE_HOSTS" in reasons[f"{other_site.url}/"]
    assert "BRONCOBOT_PRIVATE_HOSTS" in reasons[f"{by_name}/"]
    assert reasons[f"{untrusted_site.url}/"] == fetching.UNTRUSTED
    assert other_site.hits == untrusted_site.hits == []


def test_one_fetch_over_https_needs_a_trusted_certificate(untrusted_site, settings, tmp_path, monkeypatch):
    settings.BRONCOBOT_PRIVATE_HOSTS = [untrusted_site.host]
    with pytest.raises(FetchError, match="certificate"):
        fetching.get(untrusted_site.url)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "site.pem"))
    assert b"Secure" in fetching.get(untrusted_site.url).body


def test_nothing_is_fetched_while_robots_txt_fails(real_processes, site):
    site["/robots.txt"] = Answer("Oops", 500)
    site["/"] = html("Home")
    with pytest.raises(CommandError, match=r"robots\.txt is failing"):
        crawl(site.url)
    assert not site.hits_on("/")


def test_a_paused_scraper_is_not_run(scraper, site):
    Scraper.objects.update(paused=True)
    with pytest.raises(CommandError, match="paused"):
        crawl("Site")
    assert site.hits == []


def test_an_unknown_name_lists_the_scrapers(scraper):
    with pytest.raises(CommandError, match="a scraper's name: Site"):
        crawl("Sight")
