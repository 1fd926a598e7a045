"""`broncobot COMMAND`: a Django management command, with the database running and up to date."""

import errno
import io
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
import psycopg
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command, execute_from_command_line, get_commands
from django.db import InterfaceError, OperationalError, ProgrammingError, connection

from .hooks import APPS
from .logs import without_secrets
from .postgres import EmbeddedPostgres, PostgresError

NEEDS_NO_DATABASE = {"help", "version", "--version", "check", "collectstatic", "spectacular"}
MANAGES_THE_SCHEMA = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell", "check"}
SERVICES = {"web", "worker", "beat"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run(sys.argv)
    except (PostgresError, ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
    except (OperationalError, InterfaceError, psycopg.OperationalError) as error:
        reason = without_secrets(str(error).partition("\n")[0])
        sys.exit(f"The database failed: {reason.rstrip('.')}. It is safe to run the command again.")
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        sys.exit(f"The disk is full ({error.filename or error.strerror}). Free some space, and try again.")
    except KeyboardInterrupt:
        sys.exit(130)


def run(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    wants_help = bool({"-h", "--help"} & set(argv))
    if command == "serve" and not (wants_help or settings.DATABASE_URL or settings.UNREADABLE_SETTINGS):
        EmbeddedPostgres(settings.BRONCOBOT_HOME).create_ahead()
    django.setup()
    needs_database = command not in NEEDS_NO_DATABASE or any(word.startswith("--database") for word in argv)
    if command not in {"serve", *SERVICES}:  # a command ends with one line that says the same
        logging.getLogger("psycopg").setLevel(logging.ERROR)
    with ExitStack() as stack:
        if needs_database and not wants_help:
            check_before_starting(command)
            # Django's own checks would import the whole website, which takes longer than most commands.
            if get_commands().get(command) in ("broncobot", *APPS):
                argv = [*argv[:2], "--skip-checks", *argv[2:]]
            if command != "serve":  # which has its web server load meanwhile
                stack.enter_context(database(up_to_date=command not in MANAGES_THE_SCHEMA))
        execute_from_command_line(["broncobot", *argv[1:]])


@contextmanager
def database(*, up_to_date: bool = True) -> Iterator[None]:
    with ExitStack() as stack:
        if not settings.DATABASE_URL:
            stack.enter_context(EmbeddedPostgres(settings.BRONCOBOT_HOME).running())
        stack.callback(connection.close_pool)  # type: ignore[attr-defined]
        if up_to_date:
            bring_up_to_date()
        yield


def check_before_starting(command: str) -> None:
    tags = ["settings", "postgres", *(["redis"] if command in {"serve", *SERVICES} else [])]
    call_command("check", tags=tags, databases=["default"], stdout=io.StringIO())
    if command in SERVICES and settings.DATABASE_URL and not settings.SECRET_KEY_IS_GIVEN:
        raise ImproperlyConfigured(
            "Services that run separately need the same SECRET_KEY. "
            "Set it to the output of `openssl rand -hex 32`, or to the file secret_key of an earlier home."
        )


def bring_up_to_date() -> None:
    from .bootstrap import prepare_database  # needs the apps loaded

    try:
        prepare_database()
    except ProgrammingError as error:
        raise ImproperlyConfigured(
            f"The database could not be prepared: {error}\n"
            "Its user must own it, and an administrator may have to run CREATE EXTENSION vector in it."
        ) from None
