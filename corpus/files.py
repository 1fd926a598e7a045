"""Turns files, folders and archives into pages."""

import io
import logging
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from . import readers
from .markup import tidy
from .outcomes import Outcome, Result
from .page import Page, UnreadableError

logger = logging.getLogger(__name__)

MAX_UNPACKED_BYTES = 500 * 1024 * 1024
MAX_MEMBERS = 50_000
MAX_NAME_CHARS = 600
TAR_SUFFIXES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz")
DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, OSError, ValueError)

Item = Page | Result


@dataclass(frozen=True)
class _Member:
    path: str
    size: int
    open: Callable[[], IO[bytes]]


def read_paths(paths: Iterable[Path]) -> Iterator[Item]:
    """A page for each file that can be read, and a result that says why for each other one.

    A file with no URL is known by its full path, so two files that share a name never replace each other.
    """
    for path in map(Path.resolve, paths):
        yield from _read_folder(path) if path.is_dir() else _read_path(path)


def read_file(file: IO[bytes], name: str) -> Iterator[Item]:
    """The same for one open file, which may be an archive."""
    if is_archive(name):
        yield from _read_archive(file, name)
    else:
        yield _read(_Member(name, 0, lambda: file), name)


def is_archive(name: str) -> bool:
    return name.lower().endswith((".zip", *TAR_SUFFIXES))


def _read_path(path: Path) -> Iterator[Item]:
    name = path.as_posix()
    if path.exists() and not path.is_file():
        yield _failed(name, "It is not an ordinary file.")
        return
    try:
        with path.open("rb") as file:
            yield from read_file(file, name)
    except OSError as error:
        yield _failed(name, f"It cannot be opened: {error.strerror}.")


def _read_folder(folder: Path) -> Iterator[Item]:
    errors: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(inner for inner in folders if not _is_litter(inner))
        for path in (Path(parent, file) for file in sorted(files) if not _is_litter(file)):
            is_read = readers.is_read_in_bulk(path.name) or is_archive(path.name)
            yield from _read_path(path) if is_read else [_other(path.as_posix())]
    yield from (_failed(str(error.filename), f"It cannot be opened: {error.strerror}.") for error in errors)


def _read_archive(file: IO[bytes], name: str) -> Iterator[Item]:
    members = _zip_members if name.lower().endswith(".zip") else _tar_members
    try:
        # Measured whole before anything is read, so that a refused archive changes nothing.
        for member in list(_within_limits(members(file))):
            parts = [part for part in member.path.replace("\\", "/").split("/") if part.strip(".")]
            if parts and not any(map(_is_litter, parts)):
                inner = "/".join([name, *parts])
                yield _read(member, inner) if readers.is_read_in_bulk(inner) else _other(inner)
    except UnreadableError as error:
        yield _failed(name, str(error))
    except (*DAMAGE, NotImplementedError):
        yield _failed(name, "It is corrupt, or is not the kind of archive that its name says.")


def _zip_members(file: IO[bytes]) -> Iterator[_Member]:
    def opened(entry: zipfile.ZipInfo) -> IO[bytes]:
        if entry.flag_bits & 1:
            raise UnreadableError("It is encrypted. Make the zip again without a password.")
        # Python unpacks the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("It is packed by an unusual method. Make the zip again with Deflate.")
        return archive.open(entry)

    archive = zipfile.ZipFile(file)
    for entry in archive.infolist():
        yield _Member("" if entry.is_dir() else entry.filename, entry.file_size, partial(opened, entry))


def _tar_members(file: IO[bytes]) -> Iterator[_Member]:
    def opened(entry: tarfile.TarInfo) -> IO[bytes]:
        return archive.extractfile(entry) or io.BytesIO()

    archive = tarfile.open(fileobj=file, tarinfo=_SmallHeader)  # noqa: SIM115 - the caller closes the file
    for entry in archive:
        yield _Member(entry.name if entry.isfile() else "", entry.size, partial(opened, entry))


class _SmallHeader(tarfile.TarInfo):
    """A long name or extended header is read into memory whole, before any limit could apply."""

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if self.size < 0 or (not self.isfile() and self.size > 64 * 1024):
            raise tarfile.ReadError("oversized header")
        return super()._proc_member(archive)  # type: ignore[misc]


def _within_limits(members: Iterable[_Member]) -> Iterator[_Member]:
    total = 0
    for count, member in enumerate(members, 1):
        if (total := total + member.size) > MAX_UNPACKED_BYTES:
            raise UnreadableError(f"It unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB.")
        if count > MAX_MEMBERS:
            raise UnreadableError(f"It holds more than {MAX_MEMBERS:,} files.")
        yield member


def _read(member: _Member, name: str) -> Item:
    name = _printable(name)
    try:
        if member.size > readers.MAX_FILE_BYTES:
            raise UnreadableError(readers.TOO_LARGE)
        if len(name) > MAX_NAME_CHARS:
            raise UnreadableError(f"Its name is longer than {MAX_NAME_CHARS} characters.")
        try:
            content = member.open().read((member.size or readers.MAX_FILE_BYTES) + 1)
        except DAMAGE as error:
            raise UnreadableError("It is corrupt.") from error
        return readers.read(content, name)
    except UnreadableError as error:
        return _failed(name, str(error))
    except Exception:
        logger.exception("Reading %s failed", name)
        return _failed(name, "It could not be read. The server's log has the details.")


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in ("thumbs.db", "desktop.ini")


def _other(name: str) -> Result:
    reason = "It is not a type that is read."
    if is_archive(name):
        reason = "An archive inside an archive is not opened."
    elif readers.suffix_of(name) in readers.SUFFIXES:
        reason = "A picture is read only when it is added by itself."
    return Result(_printable(name), Outcome.SKIPPED, reason)


def _failed(name: str, reason: str) -> Result:
    return Result(_printable(name)[:MAX_NAME_CHARS], Outcome.FAILED, reason)


def _printable(name: str) -> str:
    return tidy(name.encode(errors="backslashreplace").decode()).replace("\n", " ")
