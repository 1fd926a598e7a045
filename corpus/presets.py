"""Starter pages, so that an empty install can answer."""

from pathlib import Path

from . import readers
from .ingest import ingest_page
from .models import Document, Origin


def install() -> None:
    if not Document.objects.exists():
        for path in sorted(Path(__file__).with_name("starter").glob("*.md")):
            ingest_page(readers.read(path.read_bytes(), path.name), Origin.STARTER)
