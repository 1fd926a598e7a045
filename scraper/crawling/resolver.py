"""Scrapy's DNS. Each connection asks it, even for a literal address, so nothing private is reached."""

import asyncio
from typing import Any, Self

from scrapy import Request
from scrapy.resolver import HostResolution
from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.interfaces import IHostnameResolver
from twisted.internet.threads import deferToThread
from twisted.python.failure import Failure
from zope.interface import implementer

from scraper import network

# Twisted's interface can only say "no addresses", so the reason waits here, by host.
problems: dict[str, BaseException] = {}


@implementer(IHostnameResolver)
class GuardedResolver:
    def __init__(self, reactor: Any) -> None:
        self.reactor = reactor

    @classmethod
    def from_crawler(cls, crawler: object, reactor: Any) -> Self:
        return cls(reactor)

    def install_on_reactor(self) -> None:
        self.reactor.installNameResolver(self)

    def resolveHostName(
        self,
        resolutionReceiver: Any,
        hostName: str,
        portNumber: int = 0,
        addressTypes: object = None,
        transportSemantics: str = "TCP",
    ) -> Any:
        def deliver(result: list[str] | Failure) -> None:
            if isinstance(result, Failure):
                problems[hostName], result = result.value or OSError(), []
            for address in result:
                kind = IPv6Address if ":" in address else IPv4Address
                resolutionReceiver.addressResolved(kind("TCP", address, portNumber))
            resolutionReceiver.resolutionComplete()

        resolution = HostResolution(hostName)
        resolutionReceiver.resolutionBegan(resolution)
        is_proxy = any(network.host_and_port(proxy)[0] == hostName for proxy in network.proxies().values())
        deferToThread(network.addresses_of if is_proxy else network.resolve, hostName, portNumber).addBoth(
            deliver
        )
        return resolution


class ProxyGuard:
    """Middleware. The resolver lets a proxy's host through, and never sees the names that are sent to it."""

    def __init__(self) -> None:
        self.is_needed = bool(network.proxies())

    async def process_request(self, request: Request) -> None:
        if self.is_needed:
            await asyncio.to_thread(network.check, request.url)
