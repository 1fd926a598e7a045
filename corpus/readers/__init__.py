"""One reader a kind of file: a module with `read(content, name) -> Page`, and its line in `READERS`.

Each keeps what a person sees, in the order and the groups in which they see it, and leaves out the rest.
"""

from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePosixPath

from corpus.page import Page, UnreadableError

# Raise it when a reader or the cleaning improves: what is stored is then read again.
VERSION = 1
MAX_FILE_BYTES = 50 * 1024 * 1024
TOO_LARGE = "It is larger than 50 MB."
OFFICE = "application/vnd.openxmlformats-officedocument"


@dataclass(frozen=True)
class Reader:
    module: str
    """Named rather than imported, so that a process loads only the libraries for the files it meets."""
    suffixes: tuple[str, ...]
    media_type: str = ""
    """What a server calls such a file, if a crawl is to read it as one."""
    keeps_file: bool = True
    in_bulk: bool = True
    """Whether it is read from a folder or an archive, where most pictures are a site's ornaments."""


READERS = (
    Reader("text", (".md", ".markdown"), "text/markdown", keeps_file=False),
    Reader("text", (".txt",), "text/plain", keeps_file=False),
    Reader("html", (".html", ".htm", ".shtml")),
    Reader("pdf", (".pdf",), "application/pdf"),
    Reader("word", (".docx",), f"{OFFICE}.wordprocessingml.document"),
    Reader("slides", (".pptx",), f"{OFFICE}.presentationml.presentation"),
    Reader("pictures", (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".webp"), in_bulk=False),
    Reader("tables", (".csv", ".tsv"), "text/csv"),
    Reader("tables", (".xlsx",), f"{OFFICE}.spreadsheetml.sheet"),
)
SUFFIXES = {suffix: reader for reader in READERS for suffix in reader.suffixes}


def suffix_of(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def for_media_type(media_type: str) -> str:
    """The suffix of the files that a server sends as this type, or "" if they are not read."""
    return next(
        (reader.suffixes[0] for reader in READERS if media_type and reader.media_type == media_type), ""
    )


def is_read_in_bulk(name: str) -> bool:
    return suffix_of(name) in SUFFIXES and SUFFIXES[suffix_of(name)].in_bulk


def read(content: bytes, name: str) -> Page:
    """Read a file by the type its name gives, or raise `UnreadableError` with the cause."""
    if not (reader := SUFFIXES.get(suffix_of(name))):
        raise UnreadableError(f"Its type is not one of {', '.join(SUFFIXES)}.")
    if len(content) > MAX_FILE_BYTES:
        raise UnreadableError(TOO_LARGE)
    if not content:
        raise UnreadableError("It is empty.")
    page = import_module(f"{__name__}.{reader.module}").read(content, name)
    return replace(page, content=content) if reader.keeps_file else page
