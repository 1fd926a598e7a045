from typing import Any

from django.core.management import BaseCommand
from django.db import connection

from broncobot.services import run_beat


class Command(BaseCommand):
    help = "Run Celery beat alone: it tells the workers to look for what is due."

    def handle(self, *args: Any, **options: Any) -> None:
        connection.close()
        run_beat()
