"""An outgoing proxy on loopback. It answers for the campus itself, whose name only it knows."""

import pytest

from corpus.models import Document
from scraper import fetching
from scraper.models import Address, Scraper
from scraper.network import FetchError

from .certificates import self_signed
from .site import Site, html, redirect
from .test_crawl_command import crawl

CAMPUS = "http://campus.invalid"
SECURE, IMPOSTOR, BARRED = (f"https://{name}.invalid/" for name in ("campus", "impostor", "barred"))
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


@pytest.fixture
def secure(real_processes, proxy, settings, monkeypatch, tmp_path):
    """Behind the proxy's tunnels, under its own name and under one that its certificate lacks."""
    settings.BRONCOBOT_PRIVATE_HOSTS = ["campus.invalid", "impostor.invalid", "barred.invalid"]
    monkeypatch.setenv("BRONCOBOT_PRIVATE_HOSTS", ",".join(settings.BRONCOBOT_PRIVATE_HOSTS))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "site.pem"))
    with Site(self_signed(tmp_path / "site.pem", "campus.invalid")) as started:
        proxy.tunnels = {"campus.invalid:443": started, "impostor.invalid:443": started}
        yield started
    assert {hit.headers["Host"] for hit in started.hits} == {"campus.invalid"}
    assert not any("proxy" in name.lower() for hit in started.hits for name in hit.headers)
    assert all(LOGIN in hit.headers.values() and hit.path.endswith(".invalid:443") for hit in proxy.hits)


def test_one_page_comes_through_a_tunnel(secure, other_site):
    secure["/"], secure["/aid?for=me"] = redirect("/aid?for=me"), html("Aid")
    secure["/inside"] = redirect(f"https://{other_site.host}/")
    assert b"Aid" in fetching.get(SECURE).body
    for url, why in [(IMPOSTOR, "certificate"), (BARRED, "proxy"), (f"{SECURE}inside", "PRIVATE_HOSTS")]:
        with pytest.raises(FetchError, match=why):
            fetching.get(url)


def test_a_crawl_goes_through_tunnels_with_the_same_checks(secure, other_site):
    others = [IMPOSTOR, BARRED, private := f"https://{other_site.host}/"]
    secure["/"], secure["/aid"] = html("Home", links=["/aid", *others]), html("Aid")
    include = "\n".join(f"{url}*" for url in (SECURE, *others))
    Scraper.objects.create(name="Site", start_urls=SECURE, include=include, delay=0)

    crawl("Site")

    assert set(Document.objects.live().values_list("title", flat=True)) == {"Home", "Aid"}
    reasons = dict(Address.objects.values_list("url", "reason"))
    assert (reasons[IMPOSTOR], reasons[BARRED]) == (fetching.UNTRUSTED, fetching.PROXY_FAILED)
    assert "BRONCOBOT_PRIVATE_HOSTS" in reasons[private]
