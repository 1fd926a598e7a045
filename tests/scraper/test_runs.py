from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from campus.models import Profile
from corpus.models import Document
from corpus.writing import Writer
from scraper import presets, runs, tasks
from scraper.crawling.crashes import CrashError
from scraper.crawling.crawl import Crawl
from scraper.models import Run, Scraper
from scraper.schedules import next_time

from .conftest import live, run_here, verdicts, visit


@pytest.fixture
def queued(monkeypatch):
    monkeypatch.setattr(tasks.attend, "delay", (run_ids := []).append)
    return run_ids


def go_quiet():
    Run.objects.update(heartbeat_at=timezone.now() - timedelta(hours=1))


@pytest.mark.parametrize(
    ("schedule", "expected"),
    [
        ("daily", "2031-02-12 03:00 PST"),
        ("weekly", "2031-02-16 03:00 PST"),
        ("monthly", "2031-03-01 03:00 PST"),
        ("quarterly", "2031-04-01 03:00 PDT"),
        ("semester", "2031-05-05 03:00 PDT"),
        ("cron", "2031-02-11 18:30 PST"),
    ],
)
def test_schedules_keep_the_campus_time(db, monkeypatch, schedule, expected):
    Profile(pk=1, time_zone="America/Los_Angeles").save()
    monkeypatch.setattr(timezone, "now", lambda: datetime(2031, 2, 12, 1, tzinfo=UTC))
    assert f"{next_time(schedule, '30 18 * * *'):%F %R %Z}" == expected


def test_a_due_scraper_gets_one_run_however_often_it_falls_due(scraper, queued):
    for _ in range(2):
        Scraper.objects.update(next_run_at=timezone.now() - timedelta(days=1))
        tasks.tick()
    assert set(queued) == {Run.objects.get().pk}
    assert Scraper.objects.get().next_run_at > timezone.now()
    assert tasks.pending() == 1


def test_the_presets_are_paused_and_never_due(db):
    presets.install()
    assert list(Scraper.objects.values_list("paused", "next_run_at")) == [(True, None)] * 5
    Scraper.objects.update(next_run_at=timezone.now() - timedelta(days=1))
    runs.start_due()
    assert not Run.objects.exists()


def test_only_a_few_runs_are_attended_at_once(db, site, queued):
    started = [runs.start(Scraper.objects.create(name=n, start_urls=site.url), "a test") for n in range(5)]
    runs.claim(started[0].pk)
    tasks.tick()
    assert queued == [started[1].pk, started[2].pk]


def test_a_task_delivered_twice_claims_once(scraper):
    run = runs.start(scraper, "a test")
    assert runs.claim(run.pk)
    assert runs.claim(run.pk) is None


def test_a_worker_that_was_given_up_for_dead_cannot_write(scraper, site):
    site.fill(2)
    run = runs.start(scraper, "a test")
    late = Crawl(scraper, runs.claim(run.pk))
    home = late.next(1)
    go_quiet()
    assert runs.claim(run.pk)
    with pytest.raises(runs.LeaseLostError):
        visit(late, home)
    assert not Document.objects.exists()


def test_a_page_that_crashes_the_crawler_twice_is_passed_over(scraper, site, monkeypatch):
    def write(writer, prepared, origin, real=Writer.write):
        assert not prepared.page.url.endswith("/p0")
        return real(writer, prepared, origin)

    monkeypatch.setattr(Writer, "write", write)
    site.fill(2)
    run = runs.start(scraper, "a test")
    for _ in range(2):
        with pytest.raises(CrashError) as crash:
            run_here(scraper, run)
        crash.value.record()
        go_quiet()
    assert run_here(scraper, run).status == "finished"
    assert (live(site), verdicts(site)["/p0"]) == ({"/", "/p1"}, "unreadable")


def test_a_run_that_never_gets_anywhere_fails(scraper):
    run = runs.start(scraper, "a test")
    for _ in range(runs.MAX_STALLS + 1):
        runs.claim(run.pk)
        go_quiet()
    assert Run.objects.get().status == "failed"


def test_old_runs_are_dropped(scraper):
    for _ in range(runs.RUNS_KEPT + 2):
        runs.start(scraper, "a test")
        runs.cancel(scraper, "a test")
    assert Run.objects.count() == runs.RUNS_KEPT
