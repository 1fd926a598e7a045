"""Importing this sets Django up, so a benchmark can import the apps after it."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import django
from django.conf import settings
from django.db import connection

from broncobot.postgres import EmbeddedPostgres

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "broncobot.settings")
django.setup()


@contextmanager
def running_database() -> Iterator[None]:
    """The database of BRONCOBOT_HOME, up to date."""
    from broncobot.bootstrap import prepare_database

    with ExitStack() as stack:
        if not settings.DATABASE_URL:
            stack.enter_context(EmbeddedPostgres(settings.BRONCOBOT_HOME).running())
        stack.callback(connection.close_pool)
        prepare_database()
        yield
