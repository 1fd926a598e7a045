"""Judging addresses. These open no connection, except to the test's own servers."""

import gzip
from contextlib import suppress
from urllib.parse import urljoin

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.addresses import is_web_address
from corpus.page import UnreadableError
from scraper import fetching, reading
from scraper.crawling import sitemaps
from scraper.credentials import Credential
from scraper.fetching import Reply
from scraper.network import FetchError, is_permitted
from scraper.scope import Glob, absolute

from .site import Answer, redirect

PRIVATE = (
    "127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 "
    "::1 :: fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
)


@pytest.mark.parametrize("address", PRIVATE.split())
def test_private_addresses_are_not_permitted(address):
    assert not is_permitted("www.example.edu", 80, address)


@pytest.mark.parametrize("address", ["134.71.1.1", "2620:df:8000::1", "64:ff9b::8647:101"])
def test_public_addresses_are_permitted(address):
    assert is_permitted("www.example.edu", 80, address)


@pytest.mark.parametrize(
    ("entry", "permitted"),
    [
        *(
            (entry, True)
            for entry in (" Intranet", "intranet:8080", "10.0.0.5", "10.0.0.5:8080", "10.0.0.0/24")
        ),
        *((entry, False) for entry in ("intranet:80", "net", "10.0.0.50", "10.0.1.0/24", "")),
    ],
)
def test_the_private_hosts_setting_takes_names_addresses_ports_and_networks(settings, entry, permitted):
    settings.BRONCOBOT_PRIVATE_HOSTS = [entry]
    assert is_permitted("intranet", 8080, "10.0.0.5") is permitted


def test_a_redirect_to_a_private_address_is_refused(site, other_site):
    site["/"] = redirect(other_site.url)
    with pytest.raises(FetchError, match="BRONCOBOT_PRIVATE_HOSTS"):
        fetching.get(site.url)
    assert other_site.hits == []


def test_a_reply_that_unpacks_past_the_limit_is_refused(site, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 100_000)
    site["/"] = Answer(gzip.compress(bytes(200_000)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(FetchError, match="larger than"):
        fetching.get(site.url)


@pytest.mark.parametrize(
    ("url", "covered"),
    [
        ("https://api.example.edu/other", True),
        ("http://api.example.edu/", False),
        ("https://api.example.edu:8443/", False),
        ("https://sub.api.example.edu/", False),
        ("https://api.example.edu.example.com/", False),
    ],
)
def test_a_credential_covers_one_host_and_is_never_sent_in_the_clear(url, covered):
    assert bool(Credential("bearer", "", "s3cret", "https://api.example.edu").sign(url)[1]) is covered


def test_session_ids_and_fragments_are_dropped_from_links():
    link = "a b;jsessionid=1?PHPSESSID=2&id=3#top"
    assert absolute(link, "https://www.example.edu/x/y") == "https://www.example.edu/x/a%20b?id=3"


def test_a_glob_that_names_a_host_matches_no_other():
    glob = Glob("https://*.example.edu/aid/*")
    assert glob.matches("http://dept.example.edu/aid/loans")
    assert not glob.matches("https://example.com/x.example.edu/aid/loans")


@given(st.text() | st.text("htps:/.[]@%?#a1\\ "))
def test_any_link_becomes_a_url_that_can_be_requested_or_nothing(link):
    url = absolute(link, "https://www.example.edu/a/b?c")
    assert url == "" or (is_web_address(url) and url.isascii() and absolute(url) == url)


@given(st.lists(st.sampled_from(["/", "a", "..", ".", "b.html", "?q=1"]), min_size=1).map("".join))
def test_links_resolve_as_the_standard_library_resolves_them(link):
    base = "https://www.example.edu/a/b?c=d"
    if not link.startswith("//"):
        assert absolute(link, base) == absolute(urljoin(base, link))


PIECES = [
    b"<urlset>",
    b"<url>",
    b"<loc>",
    b"</loc>",
    b"</url>",
    b"/a",
    b"\x1f\x8b",
    b"\0",
    b"\xff",
    b"<?xml ?>",
]
PIECES += [b"<base href='//['>", b"<a href=", b"<meta http-equiv=refresh content=0;url=", b">", b"<script>"]


@given(st.lists(st.sampled_from(PIECES)).map(b"".join))
def test_any_reply_is_read_or_refused_with_a_reason(body):
    reply = Reply("https://www.example.edu/", 200, {}, body)
    found = reading.read(reply)
    assert found.page or (found.reason and "server's log" not in found.reason)
    with suppress(UnreadableError):
        assert all(map(is_web_address, sitemaps.read(reply)[0]))
