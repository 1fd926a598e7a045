"""One reader a file type, each `read(content, name) -> Page`."""

from collections.abc import Callable
from pathlib import PurePosixPath

from corpus.page import Page, UnreadableError

from . import text

READERS: dict[str, Callable[[bytes, str], Page]] = {
    ".md": text.read,
    ".markdown": text.read,
    ".txt": text.read,
}


def can_read(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in READERS


def read(content: bytes, name: str) -> Page:
    suffix = PurePosixPath(name).suffix.lower()
    if suffix not in READERS:
        raise UnreadableError(f"Its type is not one of {', '.join(READERS)}.")
    return READERS[suffix](content, name)
