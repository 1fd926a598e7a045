"""Which addresses may be fetched. A direct connection gets its address from `resolve`."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from django.conf import settings

NAT64 = ip_network("64:ff9b::/96")
PRIVATE = (
    "{} is a private, loopback or link-local address. "
    "An administrator can allow it in BRONCOBOT_PRIVATE_HOSTS."
)


class FetchError(Exception):
    """No usable reply came. The message names the cause, for an editor."""


class RefusedError(FetchError):
    """The request broke a rule or a limit, so trying again would end the same way."""


def resolve(host: str, port: int) -> list[str]:
    """The host's permitted addresses. Connect to these and not to the name, which may resolve differently."""
    if permitted := [address for address in addresses_of(host, port) if is_permitted(host, port, address)]:
        return permitted
    raise RefusedError(PRIVATE.format(host))


def addresses_of(host: str, port: int) -> list[str]:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise FetchError(f"The name {host} could not be found.") from error
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def host_and_port(url: str) -> tuple[str, int]:
    parts = urlsplit(url)
    return parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)


def proxies() -> dict[str, str]:
    """By scheme, from HTTP_PROXY and HTTPS_PROXY."""
    named = {scheme: url for scheme, url in getproxies().items() if scheme in ("http", "https")}
    return {scheme: url if "://" in url else f"http://{url}" for scheme, url in named.items()}


def proxy_for(url: str) -> str:
    proxy = proxies().get(urlsplit(url).scheme, "")
    return "" if not proxy or proxy_bypass(host_and_port(url)[0]) else proxy


def check(url: str) -> None:
    """A proxy picks the address itself, so every one of the host's must be permitted."""
    host, port = host_and_port(url)
    if any(_is_named(entry, port, host) for entry in settings.BRONCOBOT_PRIVATE_HOSTS):
        return  # perhaps only the proxy can look it up
    if not all(is_permitted(host, port, address) for address in addresses_of(host, port)):
        raise RefusedError(PRIVATE.format(host))


def is_permitted(host: str, port: int, address: str) -> bool:
    ip = ip_address(address)
    return _is_public(ip) or any(_names(entry, host, port, ip) for entry in settings.BRONCOBOT_PRIVATE_HOSTS)


def _is_public(ip: IPv4Address | IPv6Address) -> bool:
    if isinstance(ip, IPv6Address):
        translated = IPv4Address(ip.packed[-4:]) if ip in NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return _is_public(inner)
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast and not ip.is_reserved


def _names(entry: str, host: str, port: int, ip: IPv4Address | IPv6Address) -> bool:
    """An entry is a name or an address, with or without a port, or else a network."""
    with suppress(ValueError):
        return ip in ip_network(entry.strip(), strict=False)
    return _is_named(entry, port, host, str(ip))


def _is_named(entry: str, port: int, *names: str) -> bool:
    return entry.strip().lower().removesuffix(f":{port}").strip("[]") in map(str.lower, names)
