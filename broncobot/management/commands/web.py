from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from broncobot.bootstrap import create_first_admin
from broncobot.services import LOOPBACK, listen, run_web

GRACE_SECONDS = 25


class Command(BaseCommand):
    help = "Run one web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="The address to listen on.")
        parser.add_argument("--port", type=int, default=settings.PORT)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        if settings.ADMIN_PASSWORD:  # a generated one would have to be printed into the log
            create_first_admin()
        connection.close()
        run_web(listener, GRACE_SECONDS, lambda: None)
