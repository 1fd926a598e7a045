"""Who is asking, known only as well as the limits and a visitor's own conversations need."""

import hashlib
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac

Address = IPv4Address | IPv6Address

VISITOR_COOKIE = "visitor"
VISITOR_HEADER = "X-Visitor"
OFFICE_HEADER = "X-Office"
VISITOR_KEY = re.compile(r"[A-Za-z0-9_-]{20,100}")
YEAR = 365 * 24 * 3600


@dataclass(frozen=True)
class Client:
    address: Address | None
    visitor: str = ""
    """A hash of the browser's random key, or empty."""
    office: str = ""
    """The office on whose page the widget stands: its kind or its number."""

    @classmethod
    def of(cls, request: HttpRequest) -> "Client":
        key = request.headers.get(VISITOR_HEADER) or request.COOKIES.get(VISITOR_COOKIE, "")
        visitor = hashlib.sha256(key.encode()).hexdigest()[:32] if VISITOR_KEY.fullmatch(key) else ""
        address = client_address(request.META.get("REMOTE_ADDR"), request.headers.get("X-Forwarded-For"))
        return cls(address, visitor, request.headers.get(OFFICE_HEADER, "")[:40])

    @property
    def network(self) -> str:
        """The address, or for IPv6 its /64, since one home has all of that to choose from."""
        if isinstance(self.address, IPv6Address):
            return str(ip_network((int(self.address), 64), strict=False) if int(self.address) >> 64 else "::")
        return str(self.address)


def keyed_hash(text: str) -> str:
    """For telling clients apart without storing an address."""
    return salted_hmac("chat.clients", text, algorithm="sha256").hexdigest()[:32]


def client_address(peer: str | None, forwarded_for: str | None) -> Address | None:
    """The nearest address that is not one of our proxies. Anything beyond it is the client's own claim."""
    address, hops = _parse(peer or ""), (forwarded_for or "").split(",")
    while hops and _within(address, settings.BRONCOBOT_TRUSTED_PROXIES) and (hop := _parse(hops.pop())):
        address = hop
    return address


def welcome(request: HttpRequest) -> Client:
    """The client of a page, given a visitor key if it has none. Follow it with `remember`."""
    if not VISITOR_KEY.fullmatch(request.COOKIES.get(VISITOR_COOKIE, "")):
        request.COOKIES[VISITOR_COOKIE] = secrets.token_urlsafe(24)
    return Client.of(request)


def remember(request: HttpRequest, response: HttpResponseBase) -> None:
    key = request.COOKIES[VISITOR_COOKIE]
    response.set_cookie(VISITOR_COOKIE, key, YEAR, secure=request.is_secure(), httponly=True, samesite="Lax")


@cache
def network(text: str) -> IPv4Network | IPv6Network:
    return ip_network(text.strip(), strict=False)


def _within(address: Address | None, networks: Iterable[str]) -> bool:
    return address is not None and any(address in network(text) for text in networks)


def _parse(text: str) -> Address | None:
    # Some load balancers add the port: 203.0.113.7:4711 or [2001:db8::7]:4711.
    text = re.sub(r"^\[(.*)\](?::\d+)?$|^([\d.]+):\d+$", r"\1\2", text.strip())
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
