"""An outgoing proxy on loopback. It answers for the campus itself, whose name only it knows."""

import pytest

from corpus.models import Document
from scraper import fetching
from scraper.models import Address, Scraper
from scraper.network import FetchError

from .site import Site, html, redirect
from .test_crawl_command import crawl

CAMPUS = "http://campus.invalid"
LOGIN = "Basic Ym90OnBAc3M="


@pytest.fixture
def proxy(site, settings, monkeypatch):
    with Site() as started:
        settings.BRONCOBOT_PRIVATE_HOSTS = ["campus.invalid"]
        for name in ("http_proxy", "https_proxy"):
            monkeypatch.setenv(name, f"http://bot:p%40ss@{started.host}")
        monkeypatch.setenv("no_proxy", "localhost")
        yield started


def test_one_page_comes_through_the_proxy_and_a_private_one_is_never_asked_for(proxy, other_site):
    proxy[f"{CAMPUS}/"] = redirect("/aid")
    proxy[f"{CAMPUS}/aid"] = html("Aid")
    proxy[f"{CAMPUS}/inside"] = redirect(f"{other_site.url}/")
    assert fetching.get(f"{CAMPUS}/").url == f"{CAMPUS}/aid"
    with pytest.raises(FetchError, match="BRONCOBOT_PRIVATE_HOSTS"):
        fetching.get(f"{CAMPUS}/inside")
    assert [hit.headers["proxy-authorization"] for hit in proxy.hits] == [LOGIN] * 3
    with pytest.raises(FetchError, match="proxy"):  # it opens no tunnels
        fetching.get("https://campus.invalid/")


def test_a_crawl_goes_through_the_proxy_with_the_same_checks(real_processes, proxy, other_site, monkeypatch):
    monkeypatch.setenv("BRONCOBOT_PRIVATE_HOSTS", "campus.invalid")
    private = [f"{other_site.url}/", f"{proxy.url}/", other_site.url.replace("127.0.0.1", "localhost") + "/"]
    proxy[f"{CAMPUS}/"] = html("Home", links=["/aid", *private])
    proxy[f"{CAMPUS}/aid"] = html("Aid")
    include = "\n".join(f"{url}*" for url in (f"{CAMPUS}/", *private))
    Scraper.objects.create(name="Site", start_urls=f"{CAMPUS}/", include=include, delay=0)

    crawl("Site")

    assert set(Document.objects.live().values_list("title", flat=True)) == {"Home", "Aid"}
    reasons = dict(Address.objects.values_list("url", "reason"))
    assert all("BRONCOBOT_PRIVATE_HOSTS" in reasons[url] for url in private)
    assert all(hit.path.startswith(CAMPUS) for hit in proxy.hits) and not other_site.hits
    assert {hit.headers["Proxy-Authorization"] for hit in proxy.hits} == {LOGIN}
