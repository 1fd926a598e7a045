"""BroncoBot's tables as COPY text. The job queue is not among them: ticks queue again whatever is due."""

from collections.abc import Iterable
from typing import IO

from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

# A restored outbox would send again what was sent after the backup.
TRANSIENT = {"helpdesk_mail", "broncobot_heartbeat", "chat_recentrequests", "django_session"}
BLOCK_BYTES = 1 << 20


def existing() -> list[str]:
    return sorted(connection.introspection.django_table_names(only_existing=True))


def migrations() -> set[tuple[str, str]]:
    return set(MigrationRecorder(connection).applied_migrations())


def quoted(names: Iterable[str]) -> str:
    return ", ".join('"' + name.replace('"', '""') + '"' for name in names)


def use_portable_text() -> None:
    """For this transaction, undo any server default that would change the text or cut the work short."""
    with connection.cursor() as cursor:
        cursor.execute(
            """SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = postgres;
               SET LOCAL extra_float_digits = 3; SET LOCAL statement_timeout = 0"""
        )


def columns(table: str) -> list[str]:
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT attname FROM pg_attribute
               WHERE attrelid = %s::regclass AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
               ORDER BY attnum""",
            [quoted([table])],
        )
        return [name for (name,) in cursor.fetchall()]


def dump(table: str, names: list[str], file: IO[bytes]) -> None:
    statement = f"COPY {quoted([table])} ({quoted(names)}) TO STDOUT"
    with connection.cursor() as cursor, cursor.copy(statement) as copy:
        for row in copy:
            file.write(row)


def load(table: str, names: list[str], file: IO[bytes]) -> None:
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {quoted([table])} ({quoted(names)}) FROM STDIN") as copy:
            while block := file.read(BLOCK_BYTES):
                copy.write(block)
        for sequence in connection.introspection.get_sequences(cursor, table):
            highest = f"SELECT max({quoted([sequence['column']])}) FROM {quoted([table])}"
            cursor.execute(f"SELECT setval(%s, ({highest}))", [quoted([sequence["name"]])])
