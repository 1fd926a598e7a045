"""One reader a file type, each a module with `read(content, name) -> Page`."""

from importlib import import_module
from pathlib import PurePosixPath

from corpus.page import Page, UnreadableError

MAX_FILE_BYTES = 50 * 1024 * 1024
TOO_LARGE = "It is larger than 50 MB."
# Named rather than imported, so that a process loads only the libraries for the files it meets.
READERS = {
    ".md": "text",
    ".markdown": "text",
    ".txt": "text",
    ".html": "html",
    ".htm": "html",
    ".shtml": "html",
    ".pdf": "pdf",
    ".docx": "word",
    ".csv": "tables",
    ".tsv": "tables",
    ".xlsx": "tables",
}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def can_read(name: str) -> bool:
    return suffix_of(name) in READERS


def read(content: bytes, name: str) -> Page:
    """Read a file by the type its name gives, or raise `UnreadableError` with the cause."""
    if not can_read(name):
        raise UnreadableError(f"Its type is not one of {', '.join(READERS)}.")
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableError(TOO_LARGE)
    if not content:
        raise UnreadableError("It is empty.")
    return import_module(f"{__name__}.{READERS[suffix_of(name)]}").read(content, name)
