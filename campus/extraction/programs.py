"""Degree programmes, from their own pages and sections and from the campus's lists of them."""

import re
from collections.abc import Iterator
from typing import Any

from corpus.language.contacts import EMAIL

from .degrees import DEGREE, HINT, SUBTITLE, programme_named, short_degree, subject
from .found import Found, Weight
from .names import is_job_title
from .outline import Line, Outline, squeezed
from .requirements import requirements

LISTS_PROGRAMMES = re.compile(
    r"program|degree|major|minor|academics|curricul|roadmap|catalog|studies|masters", re.I
)
# Where degrees are ones that people hold, or that other colleges give.
ELSEWHERE = re.compile(
    r"\b(faculty|staff|people|profiles?|bios?|team|education$|discontinued|suspended|partners?)\b", re.I
)
UNITS = re.compile(
    r"(?::| [-–])? \(?(\d{2,3}) (?:semester )?(?:units|credits|credit hours)\)?$", re.IGNORECASE
)
ARCHIVED = re.compile(r"\b(archived|outdated|no longer (maintained|offered))\b", re.IGNORECASE)
CURRICULUM_LINK = re.compile(r"catalog|curriculum|requirements", re.IGNORECASE)
DESCRIPTION_CHARS = range(120, 1500)


def programs(page: Outline) -> Iterator[Found]:
    if page.is_dated or ELSEWHERE.search(page.path) or not HINT.search(f"{page.title} {page.markdown}"):
        return
    if ARCHIVED.search(page.markdown[:500]):
        return
    found: dict[tuple[str, str], Found] = {}
    for each in _mentions(page):
        key = (each.fields["name"], each.fields["degree"])
        found[key] = max(found.get(key, each), each, key=lambda one: (one.weight, len(one.fields)))
    yield from found.values()


def _mentions(page: Outline) -> Iterator[Found]:
    own = _own_programme(page)
    if own:
        yield _programme(own, page.lines, Weight.OWN_PAGE)
    if not own and not LISTS_PROGRAMMES.search(f"{page.title} {page.path}"):
        return
    for n, line in enumerate(page.lines):
        if ELSEWHERE.search(line.under[-1].text if line.under else ""):
            continue
        text = _row_text(line) if line.table else line.text
        units = UNITS.search(text)
        named = programme_named(text[: units.start()] if units else text) or _in_a_list_of_minors(page, n)
        if not named or named == own or _signs_off(page.lines[n + 1 : n + 2]):
            continue
        if line.level:
            found = _programme(named, page.section(n), Weight.LISTED)
        elif len(line.cells) or not own:
            found = _programme(
                named,
                [below for below in page.lines[n + 1 : n + 2] if units and below.only_link],
                Weight.MENTIONED,
            )
        else:
            continue
        found.fields.update({"units": units[1]} if units else {})
        yield found


def _signs_off(below: list[Line]) -> bool:
    """A job title or an address under "Ana Ng, M.S." shows that it is a person."""
    return any(
        not line.table and (is_job_title(line.text) or EMAIL.fullmatch(line.text)) and ":" not in line.text
        for line in below
    )


def _in_a_list_of_minors(page: Outline, n: int) -> tuple[str, str] | None:
    """A bare subject: a link under the heading "Minors", or a heading above a line labelled "Minor ...:"."""
    line, below = page.lines[n], page.lines[n + 1 : n + 2]
    if line.level:
        listed = "minor" in page.title.lower() and any(re.match(r"Minor \w+:", each.text) for each in below)
    else:
        listed = (
            line.bullet and line.only_link and bool(line.under) and line.under[-1].text.lower() == "minors"
        )
    name = subject(line.text) if listed else ""
    return (name, "Minor") if name else None


def _own_programme(page: Outline) -> tuple[str, str] | None:
    """Named by the title, or by the title with the degree on the line below it."""
    if named := programme_named(page.title):
        return named
    subtitle = page.lines[1] if len(page.lines) > 1 else None
    found = subtitle and len(subtitle.text) < 100 and SUBTITLE.fullmatch(subtitle.text)
    name = subject(page.title)
    return (name, short_degree(found["degree"])) if found and name and " in " not in found[0] else None


def _row_text(row: Line) -> str:
    first, *others = (squeezed(cell) for cell in row.cells)
    return f"{first}, {others[0]}" if others and re.fullmatch(DEGREE, others[0]) else first


def _programme(named: tuple[str, str], lines: list[Line], weight: Weight) -> Found:
    fields: dict[str, Any] = {"name": named[0], "degree": named[1]}
    prose = (
        line for line in lines[:25] if len(line.text) in DESCRIPTION_CHARS and not (line.table or line.bullet)
    )
    if first := next((line for line in prose if not line.raw.startswith("*") and "@" not in line.text), None):
        fields["description"] = first.text
    others = {other for line in lines if line.level and (other := programme_named(line.text))} - {named}
    if not others and (asked := requirements(lines)):
        return Found("programs", fields | asked, Weight.OWN_PAGE_IN_FULL)
    # Many departments leave the list of courses to the catalog, and the way there is the next best thing.
    links = {line.link: line for line in lines if line.only_link and CURRICULUM_LINK.search(line.text)}
    if len(links) == 1 and not others:
        link, line = links.popitem()
        fields["requirements"] = f"The courses are listed at [{line.text}]({link})."
    return Found("programs", fields, weight)
