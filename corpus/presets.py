"""Starter pages, so that an empty install can answer."""

from pathlib import Path

from . import lifecycle, readers
from .ingest import ingest_page
from .models import Document, Origin, State


def install() -> None:
    if not Document.objects.exists():
        for path in sorted(Path(__file__).with_name("starter").glob("*.md")):
            ingest_page(readers.read(path.read_bytes(), path.name), Origin.STARTER)


def withdraw() -> None:
    lifecycle.retire_starter_pages()


def bring_back() -> None:
    if not Document.objects.exclude(origin=Origin.STARTER).exists():
        lifecycle.restore(Document.objects.filter(state=State.RETIRED))
