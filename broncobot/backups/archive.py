"""The backup file: writing one, and checking one before it is used."""

import json
import os
import tempfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.db import connection, transaction
from django.utils.crypto import salted_hmac

from . import tables

FORMAT = 1
MANIFEST = "broncobot.json"
# Each is what zipfile or json raises for some kind of damage.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, TypeError, RuntimeError, OSError)


class BackupError(Exception):
    pass


@dataclass(frozen=True)
class Manifest:
    format: int
    migrations: list[list[str]]
    columns: dict[str, list[str]]
    key_fingerprint: str


def key_fingerprint() -> str:
    return salted_hmac("backup", "", algorithm="sha256").hexdigest()[:16]


def write(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, "draft")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                _write_tables(archive)
            file.flush()
            os.fsync(file)
        draft.replace(path)


def _write_tables(archive: ZipFile) -> None:
    names = [name for name in tables.existing() if name not in tables.TRANSIENT]
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        tables.use_portable_text()
        # Before the first query fixes the snapshot, so that a restore cannot empty a table under it.
        cursor.execute(f"LOCK TABLE {tables.quoted(names)} IN ACCESS SHARE MODE")
        columns = {name: tables.columns(name) for name in names}
        manifest = Manifest(FORMAT, sorted(map(list, tables.migrations())), columns, key_fingerprint())
        archive.writestr(MANIFEST, json.dumps(asdict(manifest), indent=1))
        for name in names:
            with archive.open(name, "w", force_zip64=True) as member:
                tables.dump(name, columns[name], member)


def checked(path: Path) -> tuple[ZipFile, Manifest]:
    """Open the backup, having read all of it against its checksums."""
    if not path.is_file():
        raise BackupError(f"{path} is not a file.")
    try:
        archive = ZipFile(path)
        fields = json.loads(archive.read(MANIFEST))
        if fields["format"] != FORMAT:
            raise BackupError("A newer BroncoBot made this backup. Upgrade, then restore it.")
        manifest = Manifest(**fields)
        if archive.testzip() or set(archive.namelist()) != {MANIFEST, *manifest.columns}:
            raise BadZipFile
    except PermissionError:
        raise BackupError(f"This user may not read {path}.") from None
    except DAMAGE:
        raise BackupError(f"{path} is damaged, or is not a BroncoBot backup.") from None
    return archive, manifest
