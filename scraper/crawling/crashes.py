"""Counts the attempts that a page ends, so that one page cannot stop a crawl for good."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError
from django.db.models import F

from scraper.models import Address


class CrashError(Exception):
    """Dealing with this address ended the attempt."""

    def __init__(self, address: Address) -> None:
        super().__init__(address.url)
        self.address = address

    def record(self) -> None:
        Address.objects.filter(pk=self.address.pk).update(crashes=F("crashes") + 1)


@contextmanager
def blaming(address: Address) -> Iterator[None]:
    try:
        yield
    except OperationalError:  # no fault of the page
        raise
    except Exception as error:
        raise CrashError(address) from error
