from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from broncobot.services import run_worker


class Command(BaseCommand):
    help = "Run one Celery worker alone: crawls, embedding and extraction."

    def handle(self, *args: Any, **options: Any) -> None:
        connection.close()
        run_worker()
