"""`python -m scraper.process RUN ATTEMPT`: one attempt at one run. All its progress is in the database."""

import logging
import os
import sys
from contextlib import suppress

import django
from django.conf import settings

from corpus.processes import end_with_parent

# Loading the admin and the chat too would double the time and memory that it takes to start.
APPS = ["corpus", "campus", "scraper"]


def perform(run_id: int, attempt: int) -> None:
    # These need the apps loaded, and a feed should not pay for importing Scrapy.
    from .models import Scraper
    from .runs import Lease, LeaseLostError

    scraper = Scraper.objects.get(runs=run_id)
    with suppress(LeaseLostError):
        if scraper.kind == Scraper.Kind.SITE:
            from .crawling.spider import crawl

            crawl(scraper, Lease(run_id, attempt))
        else:
            from .feeds import refresh

            refresh(scraper, Lease(run_id, attempt))


if __name__ == "__main__":
    end_with_parent()
    settings.INSTALLED_APPS = APPS
    django.setup()
    try:
        perform(*map(int, sys.argv[1:]))
    except Exception:
        logging.getLogger("scraper").exception("Run %s stopped", sys.argv[1])
        os._exit(1)
    os._exit(0)
