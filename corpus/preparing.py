"""The part of ingest that needs no database, and so can run on another core."""

import hashlib
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from . import chunking, readers
from .addresses import is_web_address
from .boilerplate import Boilerplate
from .cleaning import Cleaned, clean
from .markup import tidy
from .outcomes import Outcome, Result
from .page import Page
from .passages import passage_text

HashedPieces = list[tuple[chunking.Piece, str]]


class Prepared(NamedTuple):
    page: Page
    cleaned: Cleaned
    pieces: HashedPieces


def checked(page: Page) -> Page | Result:
    """The page with its text tidied, or why it cannot be stored."""
    if page.url and not is_web_address(page.url):
        return Result(page.name or page.url[:200], Outcome.FAILED, "Its URL is not a web address.")
    fields = {name: tidy(getattr(page, name)) for name in ("markdown", "url", "title", "name", "site")}
    return replace(page, **fields)  # type: ignore[arg-type]


def read_hash(page: Page) -> str:
    """Equal for two readings of which storing the second would change nothing."""
    read = (readers.VERSION, page.url, page.title, page.name, page.site, page.is_whole, page.markdown)
    return hashlib.blake2b("\0".join(map(str, read)).encode() + page.content, digest_size=16).hexdigest()


def prepare(page: Page, boilerplate: Boilerplate) -> Prepared:
    """Clean and split a page that has been `checked`."""
    cleaned = clean(page, boilerplate)
    return Prepared(page, cleaned, hashed_pieces(page.url, cleaned.site, cleaned.title, cleaned.text))


def hashed_pieces(url: str, site: str, title: str, text: str) -> HashedPieces:
    """Each piece with the hash of what is embedded for it."""

    def hashed(piece: chunking.Piece) -> str:
        passage = passage_text(url, site, title, piece.section, piece.text)
        return hashlib.blake2b(passage.encode(), digest_size=16).hexdigest()

    return [(piece, hashed(piece)) for piece in chunking.split(text)]


def prepare_batches(
    batches: Iterable[list[Page]], boilerplate: Boilerplate, helper: Executor | None
) -> Iterator[list[Prepared]]:
    """A helper prepares the next batch while the caller stores this one."""
    if not helper:
        yield from (_prepare_all(pages, boilerplate) for pages in batches)
        return
    last = None
    for following in chain((helper.submit(_prepare_all, pages, boilerplate) for pages in batches), [None]):
        if last:
            yield last.result()
        last = following


def _prepare_all(pages: list[Page], boilerplate: Boilerplate) -> list[Prepared]:
    return [prepare(page, boilerplate) for page in pages]
