import pytest
from django.db import connection

from corpus.models import Document
from scraper import feeds, fetching, runs
from scraper.crawling.crawl import NOT_MODIFIED, Crawl
from scraper.crawling.reader import examine
from scraper.models import Run, Scraper

from .site import Site


@pytest.fixture
def site(settings):
    with Site() as started:
        settings.BRONCOBOT_PRIVATE_HOSTS = [started.host]
        yield started


@pytest.fixture
def other_site():
    """A second server, which is not among the allowed private hosts."""
    with Site() as started:
        yield started


@pytest.fixture
def scraper(db, site):
    return Scraper.objects.create(name="Site", start_urls=site.url, delay=0)


@pytest.fixture
def real_processes(transactional_db, site, monkeypatch):
    """Points the process that a run starts at the test's database."""
    database = connection.settings_dict
    url = f"postgres://{database['USER']}@/{database['NAME']}?host={database['HOST']}"
    monkeypatch.setenv("DATABASE_URL", url)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "broncobot.settings")
    monkeypatch.setenv("BRONCOBOT_PRIVATE_HOSTS", site.host)


def visit(crawl, addresses):
    def finding(address):
        reply = fetching.request(address.url, crawl.scraper.credential, address.validators)
        return NOT_MODIFIED if reply.status == 304 else examine(reply, crawl.scraper.selector, address.role)

    crawl.settle([(address, finding(address)) for address in addresses])


def run_here(scraper, run=None):
    """A run in this process. Scrapy needs a process for each, so a crawl's pages are fetched without it."""
    scraper = Scraper.objects.get(pk=scraper.pk)
    lease = runs.claim((run or runs.start(scraper, "a test")).pk)
    if scraper.kind == Scraper.Kind.SITE:
        crawl = Crawl(scraper, lease)
        while batch := crawl.next(4):
            visit(crawl, batch)
        crawl.finish()
    else:
        feeds.refresh(scraper, lease)
    return Run.objects.get(pk=lease.run_id)


def verdicts(site):
    addresses = Scraper.objects.get(name__in=["Site", f"{site.url}/"]).addresses.all()
    return {address.url.removeprefix(site.url): address.verdict for address in addresses}


def live(site):
    return {url.removeprefix(site.url) for url in Document.objects.live().values_list("url", flat=True)}
