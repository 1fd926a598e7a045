"""Scrapy's DNS. Each connection asks it, even for a literal address, so nothing private is reached."""

from typing import Any, Self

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
        deferToThread(network.resolve, hostName, portNumber).addBoth(deliver)
        return resolution
