"""Stale pages, unanswered questions and broken links. These depend on the day and on what students ask."""

from collections.abc import Iterator
from datetime import date

from django.apps import apps
from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import QuerySet

from analytics.models import Gap, Miss
from campus.models import AuditFinding, Office
from campus.models.audit import Excerpt
from chat.book import entries
from chat.models import Draft
from corpus.language.periods import heading_periods
from corpus.models import Document, Unit

from . import pages
from .lapses import Latest
from .traffic import Traffic

Kind = AuditFinding.Kind
MOST_GAPS = 200


def stale(traffic: Traffic, today: date) -> Iterator[AuditFinding]:
    for page, stored in pages.current("latest"):
        latest = Latest(*stored)
        # An office keeps last year's page under last year's title on purpose.
        is_an_offices = page.unit.kind == Unit.Kind.OFFICE and not heading_periods(page.title)
        if latest.ends < str(today) and (is_an_offices or page.id in traffic.cited):
            excerpt = page.excerpt(latest.section, latest.sentence, latest.label)
            yield AuditFinding(kind=Kind.STALE, subject=page.title, excerpts=[excerpt])


def unanswered(today: date) -> Iterator[AuditFinding]:
    offices = {office.kind: office for office in Office.objects.in_use().exclude(kind="")}
    asked = entries.times_asked()
    # A question that waits to be drafted again, as all do after a change, has not been answered yet.
    drafted = set(Draft.objects.filter(state=Draft.State.SILENT).values_list("key", flat=True))
    undecided = (entries.State.SILENT, entries.State.WAITING)
    silent = [each for each in entries.entries(today) if each.key in drafted and each.state in undecided]
    for entry in silent:
        office = offices.get(entry.office)
        yield AuditFinding(kind=Kind.UNANSWERED, subject=entry.question, office=office, met=asked[entry.key])

    gaps: QuerySet = Gap.objects.filter(state=Gap.State.OPEN).most_asked()[:MOST_GAPS]
    times = dict(gaps.values_list("pk", "times"))
    misses = Miss.objects.filter(gap__in=times).values_list("gap")
    listed = {entry.key for entry in silent}
    for gap, statuses, keys, owners in misses.annotate(
        statuses=ArrayAgg("answer__status", distinct=True),
        keys=ArrayAgg("answer__entry", distinct=True),
        owners=ArrayAgg("answer__office", distinct=True),
    ):
        if statuses != ["answered"] and listed.isdisjoint(keys):
            # It shows students' words, so it is an office's only if none was meant for another.
            owner, *others = [pk for pk in owners if pk] or [None]
            yield AuditFinding(
                kind=Kind.UNANSWERED, gap=gap, office_id=None if others else owner, met=times[gap]
            )


def broken(traffic: Traffic) -> Iterator[AuditFinding]:
    # The crawler's table is read by name, since fetching and analytics import nothing of each other.
    addresses = apps.get_model("scraper.Address").objects.filter(verdict__in=("gone", "soft_404"))
    gone = dict(addresses.values_list("key", "url"))
    linking = pages.on_the_site().filter(pk__in=traffic.cited if gone else ())
    for pk, url, token, title, links in linking.values_list("pk", "url", "token", "title", "links"):
        for key in sorted(links.keys() & gone.keys()):
            excerpt = Excerpt(
                document=pk,
                url=Document.address(url, token, None),
                title=title,
                section="",
                text=links[key],
                value=gone[key],
                measure="",
                key=key,
            )
            yield AuditFinding(
                kind=Kind.BROKEN, subject=f"“{links[key] or key}” on {title}", excerpts=[excerpt]
            )
