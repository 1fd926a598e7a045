"""Turns a chunk into a hit, with as much of its neighbours as fits."""

from dataclasses import replace

from corpus.chunking import PATH_SEPARATOR
from corpus.markup import HEADING, plain
from corpus.models import Document, Unit
from corpus.scope import Scope, Speakers, audiences_of, is_article, period_of

from .database import Row
from .hits import Hit

PASSAGE_CHARS = 1500
AFTER, BEFORE = 2, 1

Rows = dict[tuple[int, int], Row]


def surroundings(document: int, position: int) -> list[tuple[int, int]]:
    return [(document, near) for near in range(max(position - BEFORE, 0), position + AFTER + 1)]


def widened(row: Row, rows: Rows, speakers: Speakers) -> Hit:
    """What follows comes first, since an answer follows its question more often than it precedes it."""
    markdown, room = row.text, PASSAGE_CHARS - len(row.section) - len(plain(row.text))
    for step in range(1, AFTER + 1):
        after = rows.get((row.document, row.position + step))
        if not after or after.page != row.page:
            break
        lines = (after.text[after.overlap :] if after.overlap else f"\n\n{after.text}").split("\n")
        kept, used = _fitting(lines, room)
        markdown, room = markdown + "\n".join(kept), room - used
        if len(kept) < len(lines):
            break
    if (before := rows.get((row.document, row.position - 1))) and before.page == row.page:
        joint = markdown[row.overlap :] if row.overlap else f"\n\n{markdown}"
        if len(plain(before.text)) <= room + row.overlap:
            markdown = before.text + joint
        elif not row.overlap:
            kept, _ = _fitting(before.text.split("\n")[::-1], room)
            # Rows without their header would be a table that cannot be read.
            markdown = markdown if any("|" in line for line in kept) else "\n".join(kept[::-1]) + joint
    opening = before if before and not markdown.strip().startswith(row.text) else row
    # A chunk that spans sections is filed under what they share, and the one before it knows the first.
    if (
        before
        and not HEADING.match(markdown.strip().partition("\n")[0])
        and before.section.startswith(row.section)
    ):
        opening = before
    return replace(
        hit_from(row, markdown.strip(), speakers), matched=row.text, opening_section=opening.section
    )


def _fitting(lines: list[str], room: int) -> tuple[list[str], int]:
    used = 0
    for count, line in enumerate(lines):
        size = len(plain(line)) + 1
        if used + size > room:
            return lines[:count], used
        used += size
    return lines, used


def hit_from(row: Row, markdown: str, speakers: Speakers) -> Hit:
    unit, headings = speakers.on(row.key), [row.title, *row.section.split(PATH_SEPARATOR)]
    kind = Unit.Kind.NEWS if is_article(row.key, "" if row.position else row.text) else unit.kind
    return Hit(
        document_id=row.document,
        position=row.position,
        url=Document.address(row.url, row.token, row.page),
        title=row.title,
        section=row.section,
        text=plain(markdown),
        markdown=markdown,
        origin=row.origin,
        checked_at=row.checked_at,
        page=row.page,
        site=row.site,
        key=row.key,
        scope=Scope(unit.name, kind, unit.office, audiences_of(row.key, headings), period_of(headings)),
    )
