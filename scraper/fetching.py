"""Fetches one URL, for feeds, previews and "add by URL". Crawls fetch through Scrapy."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from http.client import responses
from urllib.parse import unquote, urlsplit

import urllib3
from urllib3.exceptions import HTTPError, InvalidHeader, NewConnectionError, ProxyError, SSLError

from . import network
from .credentials import Credential
from .network import FetchError, RefusedError
from .scope import absolute

USER_AGENT = "BroncoBot/1.0 (campus assistant)"
MAX_BYTES = 50 * 1024 * 1024
TIMEOUT_SECONDS = 60
MAX_REDIRECTS = 10
MAX_WAIT_SECONDS = 600
REDIRECTS = (301, 302, 303, 307, 308)
TOO_LARGE = f"It is larger than {MAX_BYTES >> 20} MB."
TOO_SLOW = f"The server did not finish its reply within {TIMEOUT_SECONDS} seconds."
UNREACHABLE = "The server could not be reached."
BROKEN_OFF = "The connection broke before the reply was complete."
UNTRUSTED = "The server's certificate could not be verified."
PROXY_FAILED = "The outgoing proxy could not be reached, or refused the request."
REDIRECT_LOOP = f"It redirects more than {MAX_REDIRECTS} times."

Pool = urllib3.HTTPConnectionPool | urllib3.ProxyManager


@dataclass(frozen=True)
class Reply:
    url: str
    status: int
    headers: Mapping[str, str]
    """With names in lower case."""
    body: bytes

    @property
    def status_line(self) -> str:
        return f"The server answered {self.status} {responses.get(self.status, '')}".strip() + "."

    @property
    def redirect(self) -> str:
        location = self.headers.get("location") if self.status in REDIRECTS else None
        return absolute(location, self.url) if location else ""


def is_passing_trouble(status: int) -> bool:
    return status == 429 or status >= 500


def retry_after(header: str) -> float | None:
    """The seconds that a Retry-After header asks for, in either of its forms."""
    try:
        return urllib3.Retry().parse_retry_after(header)
    except (InvalidHeader, ValueError):
        return None


def get(url: str, credential: Credential | None = None) -> Reply:
    """Follow redirects. The address and the credential are judged afresh at each."""
    for _ in range(MAX_REDIRECTS + 1):
        reply = request(url, credential)
        if not (url := reply.redirect):
            return reply
    raise RefusedError(REDIRECT_LOOP)


def request(
    url: str, credential: Credential | None = None, headers: Mapping[str, str] | None = None
) -> Reply:
    target, signature = credential.sign(url) if credential else (url, {})
    sent = {"Host": urlsplit(target).netloc, "User-Agent": USER_AGENT, "Accept-Encoding": "gzip"}
    sent |= {**(headers or {}), **signature}
    for pool, path in _ways_to(target):
        # urllib3's errors quote the URL, which may hold a token, so none is chained or shown.
        try:
            with pool:
                return _exchange(pool, url, path, sent)
        except NewConnectionError:
            continue
        except ProxyError:
            raise FetchError(PROXY_FAILED) from None
        except urllib3.exceptions.TimeoutError:
            raise FetchError(TOO_SLOW) from None
        except SSLError:
            raise FetchError(UNTRUSTED) from None
        except HTTPError:
            raise FetchError(BROKEN_OFF) from None
    raise FetchError(UNREACHABLE)


def _ways_to(url: str) -> Iterator[tuple[Pool, str]]:
    """What to connect with, and what to ask it for."""
    if proxy := network.proxy_for(url):
        network.check(url)
        login = urllib3.util.parse_url(proxy).auth
        signature = urllib3.make_headers(proxy_basic_auth=unquote(login) if login else None)
        yield urllib3.ProxyManager(proxy, proxy_headers=signature), url
        return
    parts, (host, port) = urlsplit(url), network.host_and_port(url)
    path = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    for address in network.resolve(host, port):
        if parts.scheme == "https":
            yield urllib3.HTTPSConnectionPool(address, port, server_hostname=host, assert_hostname=host), path
        else:
            yield urllib3.HTTPConnectionPool(address, port), path


def _exchange(pool: Pool, url: str, path: str, headers: dict[str, str]) -> Reply:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    with pool.urlopen(
        "GET",
        path,
        headers=headers,
        redirect=False,
        retries=False,
        timeout=TIMEOUT_SECONDS,
        preload_content=False,
    ) as response:
        if (response.length_remaining or 0) > MAX_BYTES:
            raise RefusedError(TOO_LARGE)
        body = bytearray()
        while piece := response.read1(1 << 16, decode_content=True):
            body += piece
            if len(body) > MAX_BYTES:
                raise RefusedError(TOO_LARGE)
            if time.monotonic() > deadline:
                raise FetchError(TOO_SLOW)
        received = {name.lower(): value for name, value in response.headers.itermerged()}
        return Reply(url, response.status, received, bytes(body))
