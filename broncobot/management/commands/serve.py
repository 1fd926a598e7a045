import os
import signal
import time
from argparse import ArgumentParser
from contextlib import ExitStack, suppress
from typing import Any

from celery.beat import EmbeddedService
from django.conf import settings
from django.core.management import BaseCommand
from django.db import connection

from broncobot.bootstrap import create_first_admin
from broncobot.celery import app
from broncobot.cli import database
from broncobot.postgres import EmbeddedPostgres
from broncobot.services import LOOPBACK, listen
from broncobot.supervisor import Service, stop_all


class Command(BaseCommand):
    help = "Run the database, worker, beat and web server until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=settings.PORT)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        listener = listen(LOOPBACK, port)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
        os.environ["PORT"] = str(listener.getsockname()[1])  # for the links in mail
        # A shell starts background jobs with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        # It loads on one core while the database is made ready on the other.
        services = [Service("web", listener.fileno())]
        with ExitStack() as stack, suppress(KeyboardInterrupt):
            try:
                stack.enter_context(database())
                services[0].begin()
                self.greet(address, create_first_admin())
                connection.close()
                services.append(Service("worker"))
                supervise(services)
            finally:
                for repeated in (signal.SIGINT, signal.SIGTERM):
                    signal.signal(repeated, signal.SIG_IGN)
                stop_all(*services)

    def greet(self, address: str, password: str | None) -> None:
        self.stdout.write(f"Chat:  {address}/chat\nAdmin: {address}/admin/")
        if password:
            self.stdout.write(f"Log in as admin with password {password} (shown only this once)")
        self.stdout.flush()


def supervise(services: list[Service]) -> None:
    database = None if settings.DATABASE_URL else EmbeddedPostgres(settings.BRONCOBOT_HOME)
    beat = None
    while True:
        # On a thread, since a process of its own would hold all of Django once more.
        if not (beat and beat.is_alive()):
            beat = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
            beat.start()
        time.sleep(2)
        if database:
            database.ensure_started()
        for service in services:
            service.restart_if_dead()
