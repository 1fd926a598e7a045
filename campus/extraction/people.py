"""People, from profile pages, directory cards, tables and "write to Ana Ng at ..." lines."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from corpus.language.contacts import CONTACT_HINT, EMAIL
from corpus.language.semesters import find_term

from .directories import Fields, cards, rows
from .found import Found, Weight
from .names import (
    HONORIFIC,
    as_name,
    owns,
    spells,
    trailing_name,
)
from .outline import Line, Outline

DIRECTORY_SIZE = 3
GONE = re.compile(r"\b(alumni|former|past|memoriam|deceased|speakers?|guests?|references|recipients)\b", re.I)
STAFF_PAGE = re.compile(r"faculty|staff|directory|people|team|lecturers|advis[oe]rs|contact|about", re.I)
BEFORE_ADDRESS = re.compile(r"(?:,? (?:at|via)|[ ,:|(<–-]|\be-?mail)+$", re.IGNORECASE)


def people(page: Outline) -> Iterator[Found]:
    if page.is_dated or not CONTACT_HINT.search(page.markdown):
        return
    of_one_year = re.search(r"(?<!\d)20\d\d(?!\d)", page.path)
    if of_one_year and "hours" not in page.path:
        return
    listed = [*cards(page), *(row for table in page.tables for row in rows(table))]
    is_directory = len(listed) >= DIRECTORY_SIZE
    staff_page = is_directory and STAFF_PAGE.search(f"{page.title} {page.path.rsplit('/')[-1]}")
    owned = {f["email"] for _, f in listed if owns(f["name"], f.get("email", ""))}
    for line, fields in listed:
        own_page = line.level == 1 or fields["name"] == as_name(page.title)
        if not _belongs_here(page, line, fields) or not _is_certain(line, fields, is_directory or own_page):
            continue
        if (own_page or staff_page) and page.site and as_name(page.site) != fields["name"]:
            fields.setdefault("department", page.site)
        if _borrowed_address(page, fields, owned, own_page):
            del fields["email"]
        # Office hours hold for a term, so they keep the one that their page names.
        if "office_hours" in fields and (term := find_term(f"{line.headings} {page.path}")):
            fields["office_hours"] += f" ({term})"
        weight = Weight.LISTED if is_directory and not of_one_year else Weight.MENTIONED
        yield Found("people", fields, Weight.OWN_PAGE if own_page else weight)
    yield from _in_passing(page, listed)


def _in_passing(page: Outline, listed: list[tuple[Line, Fields]]) -> Iterator[Found]:
    known = {fields.get("email") for _, fields in listed}
    for line in page.lines:
        for fields in _in_sentences(line):
            if fields["email"] not in known and _belongs_here(page, line, fields):
                known.add(fields["email"])
                yield Found("people", fields, Weight.IN_PASSING)


def _belongs_here(page: Outline, line: Line, fields: Fields) -> bool:
    """Not someone who has left, or whose address is another institution's."""
    if GONE.search(f"{line.headings} {fields.get('title', '')}"):
        return False
    host = (urlsplit(page.url).hostname or "").split(".")
    if "email" not in fields or len(host) < 2 or not host[-1].isalpha():
        return True
    campus = host[-3] if len(host) > 2 and host[-2] in ("ac", "edu") else host[-2]
    return campus in fields["email"].partition("@")[2].split(".")


def _borrowed_address(page: Outline, fields: Fields, owned: set[str], own_page: bool) -> bool:
    """An assistant's address, or one left over from the profile that this one was copied from."""
    email = fields.get("email", "")
    if not email or owns(fields["name"], email):
        return False
    if own_page:
        return email.partition("@")[0] not in page.path
    return email in owned


def _is_certain(line: Line, fields: Fields, expects_people: bool) -> bool:
    """It takes two signs that a capitalised phrase is a person."""
    name, email = fields["name"], fields.get("email", "")
    titled = "title" in fields or bool(HONORIFIC.match(line.text))
    if owns(name, email):
        return spells(name, email) or titled or (expects_people and line.level != 1)
    return expects_people and (titled or bool(line.table))


def _in_sentences(line: Line) -> Iterator[Fields]:
    if "@" in line.raw:
        for address in EMAIL.finditer(line.text):
            before = line.text[max(0, address.start() - 100) : address.start()]
            name = trailing_name(BEFORE_ADDRESS.sub("", before))
            if name and spells(name, address[0]):
                yield {"name": name, "email": address[0].lower()}
