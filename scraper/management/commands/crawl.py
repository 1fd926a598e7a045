import time
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error, connection

from scraper import runs, supervising
from scraper.models import Run, Scraper
from scraper.schedules import Schedule
from scraper.scope import absolute

STARTED_BY = "the command line"


class Command(BaseCommand):
    help = "Crawl a site, or run a scraper or feed, in the foreground."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "target", metavar="URL_OR_SCRAPER", help="A URL to start from, or a scraper's name"
        )

    def handle(self, target: str, **options: Any) -> None:
        scraper = _find(target)
        try:
            run = runs.start(scraper, STARTED_BY)
        except runs.CannotRunError as error:
            raise CommandError(error) from error
        self.last_line = 0
        try:
            self._follow(run)
        except KeyboardInterrupt:
            connection.close()  # it may have been in the middle of a query
            if run.started_by == STARTED_BY:
                runs.cancel(scraper, STARTED_BY)
            raise
        if run.status not in (Run.Status.FINISHED, Run.Status.REVIEW):
            raise CommandError(run.summary)

    def _follow(self, run: Run) -> None:
        """Do the work, or watch a worker that claimed it first."""
        while run.is_open:
            try:
                if not supervising.attend(run.pk, lambda: self._print_log(run)):
                    time.sleep(supervising.BEAT_SECONDS)
                self._print_log(run)
            except Error:  # the database may be restarting; if it stays away, this query says so
                connection.close()
                run.refresh_from_db()

    def _print_log(self, run: Run) -> None:
        run.refresh_from_db()
        for line in run.log.filter(pk__gt=self.last_line):
            self.last_line = line.pk
            self.stdout.write(line.text)


def _find(target: str) -> Scraper:
    """A URL gets a scraper of its own, so that the next crawl of it knows what changed."""
    if scraper := Scraper.objects.filter(name__iexact=runs.storable(target).strip()).first():
        return scraper
    if not (url := absolute(target)):
        names = ", ".join(Scraper.objects.values_list("name", flat=True)) or "none"
        raise CommandError(f"Give a URL that starts with http:// or https://, or a scraper's name: {names}.")
    defaults = {"start_urls": url, "schedule": Schedule.MANUAL}
    return Scraper.objects.get_or_create(name=url[:200], defaults=defaults)[0]
