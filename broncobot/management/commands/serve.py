import signal
import socket
import time
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from broncobot.bootstrap import create_first_admin
from broncobot.postgres import EmbeddedPostgres
from broncobot.supervisor import Service, stop_all

HOST = "127.0.0.1"


class Command(BaseCommand):
    help = "Run the database, worker, beat and web server until Ctrl-C."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=settings.PORT)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        listener = listen(port)
        password = create_first_admin()
        connection.close()
        address = f"http://{HOST}:{listener.getsockname()[1]}"
        services = [Service("web", listener.fileno()), Service("worker"), Service("beat")]
        # A shell starts background jobs with SIGINT ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            self.stdout.write(f"Chat:  {address}/chat\nAdmin: {address}/admin/")
            if password:
                self.stdout.write(f"Log in as admin with password {password} (shown only this once)")
            self.stdout.flush()
            supervise(services)
        except KeyboardInterrupt:
            pass
        finally:
            for repeated in (signal.SIGINT, signal.SIGTERM):
                signal.signal(repeated, signal.SIG_IGN)
            stop_all(*services)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port), backlog=1024)
    except (OSError, OverflowError) as error:
        reason = "is already in use" if "in use" in str(error) else f"cannot be opened ({error})"
        raise CommandError(f"Port {port} {reason}. Choose another with --port or PORT.") from None


def supervise(services: list[Service]) -> None:
    database = None if settings.DATABASE_URL else EmbeddedPostgres(settings.BRONCOBOT_HOME)
    while True:
        time.sleep(2)
        if database:
            database.ensure_started()
        for service in services:
            service.restart_if_dead()
