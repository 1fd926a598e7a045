"""Brings the offices and the units up to date with the pages, and keeps what editors have set."""

import re
import time
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Left
from django.utils import timezone

from campus.models import Office, Survey
from corpus.addresses import host_of, is_under
from corpus.models import Document, Origin, Revision, Unit
from corpus.scope import OPENING_CHARS, is_article

from .contacts import read_office
from .finding import FoundOffice, offices_of
from .folders import Folder, PageFacts, folders_of
from .units import Site

LOCK = "survey"
# While a crawl keeps changing pages, surveys take no more than this share of the time.
SHARE_OF_TIME = 0.1
FRONT_PAGE = re.compile(r"/(?:contact|hours|location)[\w-]{0,14}(?:\.\w+)?$")
MOST_FRONT_PAGES, MOST_VOTING_PAGES = 4, 60


def is_stale() -> bool:
    return Survey.current().revision != Revision.current().number


def is_due() -> bool:
    return is_stale() and Survey.current().next_at <= timezone.now()


def survey() -> None:
    """Hold LOCK."""
    started, revision = time.monotonic(), Revision.current().number
    site = Site(folders_of(_pages()))
    units = list(site.units())
    found = {office.kind: _fields(office) for office in offices_of(site, units)}
    rest = timedelta(seconds=(time.monotonic() - started) / SHARE_OF_TIME)
    with transaction.atomic():
        _store_offices(found)
        _store_units(units)
        Survey(pk=1, revision=revision, next_at=timezone.now() + rest).save()


def _pages() -> list[PageFacts]:
    on_site = Document.objects.live().filter(origin__in=(Origin.CORPUS, Origin.SCRAPER)).exclude(url="")
    rows = on_site.order_by("key").values_list(
        "key", "url", "title", "site", "links", Left("text", OPENING_CHARS)
    )
    return [
        PageFacts(key, url, title, site, links, is_article(key, opening))
        for key, url, title, site, links, opening in rows.iterator()
    ]


def _fields(found: FoundOffice) -> dict[str, str]:
    own = found.folders[0]
    pages = sorted(own.pages, key=lambda page: (page.is_article, page.key.count("/"), len(page.key)))
    fronts = [page.key for page in pages if FRONT_PAGE.search(page.key.removeprefix(own.key))]
    fronts = [*fronts[: MOST_FRONT_PAGES - 1], pages[0].key]
    sources = dict(Document.objects.filter(key__in=fronts).values_list("key", "source"))
    others = Document.objects.filter(key__in=[page.key for page in pages[:MOST_VOTING_PAGES]])
    return {
        "name": found.name[:200],
        "url": pages[0].url if len(pages[0].url) <= 500 else "",
        "addresses": "\n".join(map(_address, found.folders)),
        **read_office(
            f"{found.name} {own.slug}",
            ".".join(host_of(own.key).split(".")[-2:]),
            [sources[key] for key in fronts if key in sources],
            others.exclude(key__in=fronts).values_list("text", flat=True),
        ),
    }


def _address(folder: Folder) -> str:
    return f"https://{folder.key}"


def _store_offices(found: dict[str, dict[str, str]]) -> None:
    offices = list(Office.objects.select_for_update())
    placed = {
        key: office
        for office in offices
        if {"kind", "addresses"} & set(office.corrected)
        for key in office.keys
    }
    for kind, fields in found.items():
        office = next((office for office in offices if office.kind == kind), None)
        guess = Office(kind=kind, **fields)
        if office is None and guess.keys[0] not in placed:
            guess.save()
        elif office and ("addresses" not in office.corrected or guess.keys[0] in office.keys):
            _update(office, {**fields, "active": True})
    for office in offices:
        if office.kind not in found and not office.corrected:
            _update(office, {"active": False})


def _update(office: Office, fields: dict[str, object]) -> None:
    changed = [
        name
        for name, value in fields.items()
        if name not in office.corrected and getattr(office, name) != value
    ]
    for name in changed:
        setattr(office, name, fields[name])
    if changed:
        office.save()


def _store_units(learned: list[Unit]) -> None:
    """An office speaks on all its pages. Where two claim an address, an editor's word wins."""
    by_key = {unit.key: unit for unit in learned}
    offices = sorted(Office.objects.in_use(), key=lambda office: "addresses" in office.corrected)
    claimed = [key for office in offices for key in office.keys]
    units = {
        key: unit
        for key, unit in by_key.items()
        if unit.kind == Unit.Kind.NEWS or not any(is_under(key, above) for above in claimed)
    }
    for office in offices:
        for place, key in enumerate(office.keys):
            # A second address is often a unit of its own, such as the insurance office beside the clinic.
            name = by_key[key].name if place and key in by_key and not office.corrected else office.name
            units[key] = Unit(key=key, name=name, kind=Unit.Kind.OFFICE, office=office.kind)
    fields = ("key", "name", "kind", "office")
    if set(Unit.objects.values_list(*fields)) != {(u.key, u.name, u.kind, u.office) for u in units.values()}:
        Unit.objects.all().delete()
        Unit.objects.bulk_create(units.values())
