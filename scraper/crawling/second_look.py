"""Before a run changes anything, it asks again for a few pages, to see that the site is still itself."""

import secrets

from corpus.differences import loses_most
from corpus.markup import plain
from scraper.models import Address, Role, Verdict
from scraper.models.addresses import FOUND
from scraper.scope import absolute

from .frontier import Frontier
from .reader import Finding

OF_A_KIND = 3
MADE_UP = -1  # the id of an address that cannot exist


class SecondLook:
    def __init__(self, frontier: Frontier) -> None:
        self.frontier = frontier
        self.has_begun = False
        self.trouble = ""
        self.not_found_fingerprint = ""
        """Of the page that the site sends, with status 200, for an address that does not exist."""

    def addresses(self) -> list[Address]:
        met = self.frontier.met
        chosen: list[Address] = []
        found = met.filter(verdict__in=FOUND)
        missing = self.frontier.met_again.filter(verdict__in=(Verdict.GONE, Verdict.SOFT_404)).order_by(
            "checked_at"
        )
        if self.frontier.gone.exists() or found.filter(verdict=Verdict.READ).exists():
            chosen += found.filter(role=Role.START)[:OF_A_KIND]
            chosen += found.exclude(role=Role.START).order_by("-checked_at")[:1]
            chosen += missing[:: max(1, len(missing) // OF_A_KIND)][:OF_A_KIND]
        if new := found.filter(verdict__in=(Verdict.READ, Verdict.ADDED)).first():
            chosen.append(
                Address(pk=MADE_UP, url=absolute(f"/no-such-page-{secrets.randbelow(10**9)}", new.url))
            )
        for address in chosen:
            address.validators = {}
        self.has_begun = True
        return chosen

    def note(self, address: Address, finding: Finding) -> None:
        page = finding.reading.page
        if address.pk == MADE_UP:
            self.not_found_fingerprint = finding.fingerprint
        elif address.verdict not in FOUND:
            if page:
                self.trouble = f"{address.url} was not found, and was there when asked for again."
        elif not page:
            self.trouble = (
                f"{address.url} was read, and failed when asked for again. {finding.reading.reason}"
            )
        elif (
            address.verdict == Verdict.UNCHANGED
            and address.document
            and loses_most(plain(address.document.text), plain(page.markdown))
        ):
            self.trouble = f"{address.url} was read, and had lost most of its text when asked for again."
