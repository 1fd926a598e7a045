"""`broncobot COMMAND`: a Django management command, with the database running and up to date."""

import os
import signal
import sys
from contextlib import ExitStack

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import connection

from .postgres import EmbeddedPostgres, PostgresError

NEEDS_NO_DATABASE = {"help", "version", "--version", "check", "collectstatic", "spectacular"}
MANAGES_THE_SCHEMA = {"migrate", "makemigrations", "showmigrations", "sqlmigrate", "dbshell"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        run(sys.argv)
    except PostgresError as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def run(argv: list[str]) -> None:
    command = argv[1] if len(argv) > 1 else "help"
    with ExitStack() as stack:
        if command not in NEEDS_NO_DATABASE and not {"-h", "--help"} & set(argv):
            if not settings.DATABASE_URL:
                stack.enter_context(EmbeddedPostgres(settings.BRONCOBOT_HOME).running())
            django.setup()
            stack.callback(connection.close_pool)  # type: ignore[attr-defined]
            if command not in MANAGES_THE_SCHEMA:
                from .bootstrap import prepare_database  # needs the apps loaded

                prepare_database()
        execute_from_command_line(["broncobot", *argv[1:]])
