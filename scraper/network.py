"""Which addresses may be fetched. Every connection gets its address from `resolve`."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

NAT64 = ip_network("64:ff9b::/96")


class FetchError(Exception):
    """No usable reply came. The message names the cause, for an editor."""


class RefusedError(FetchError):
    """The request broke a rule or a limit, so trying again would end the same way."""


def resolve(host: str, port: int) -> list[str]:
    """The host's permitted addresses. Connect to these and not to the name, which may resolve differently."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise FetchError(f"The name {host} could not be found.") from error
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    if permitted := [address for address in addresses if is_permitted(host, port, address)]:
        return permitted
    raise RefusedError(
        f"{host} is a private, loopback or link-local address. "
        "An administrator can allow it in BRONCOBOT_PRIVATE_HOSTS."
    )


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
    entry = entry.strip().lower()
    with suppress(ValueError):
        return ip in ip_network(entry, strict=False)
    return entry.removesuffix(f":{port}").strip("[]") in (host.lower(), str(ip))
