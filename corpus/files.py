"""Turns files, folders and archives into pages."""

import tarfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import readers
from .outcomes import Outcome, Result
from .page import Page, UnreadableError


def read_paths(paths: Iterable[Path]) -> Iterator[Page | Result]:
    """A page for each file that can be read, and a result that says why for each other one."""
    for path in paths:
        if path.is_dir():
            for file in sorted(path.rglob("*.md")):
                yield _read(file.read_bytes(), str(file.relative_to(path)))
        elif tarfile.is_tarfile(path):
            with tarfile.open(path) as archive:
                for member in archive:
                    if readers.can_read(member.name) and (opened := archive.extractfile(member)):
                        yield _read(opened.read(), member.name)
        else:
            yield _read(path.read_bytes(), path.name)


def _read(content: bytes, name: str) -> Page | Result:
    try:
        return readers.read(content, name)
    except UnreadableError as error:
        return Result(name, Outcome.FAILED, str(error))
