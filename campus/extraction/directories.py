"""The two layouts that list people: a card under each name, or a table with a row for each."""

import re
from collections.abc import Container, Iterator

from corpus.boilerplate import line_hash
from corpus.language.contacts import CONTACT_HINT, EMAIL, PHONE

from .contacts import DAY, emails_in, label_of, labelled, read_contacts
from .names import (
    HONORIFIC,
    JOB,
    LETTERS_AFTER,
    UNIT,
    is_job_title,
    leading_name,
    owns,
)
from .outline import Line, Outline, squeezed

CARD_LINES = 14
PROFILE_LINES = 24
PROSE_CHARS = 200

NAME_COLUMN = re.compile(r"\b(name|faculty|instructor|professor|advis[oe]r|member|staff)\b", re.IGNORECASE)
Fields = dict[str, str]


def cards(page: Outline) -> Iterator[tuple[Line, Fields]]:
    lines = page.lines
    contacts = (n for n, line in enumerate(lines) if CONTACT_HINT.search(line.raw) and not line.table)
    above_contacts = sorted(
        {n for contact in contacts for n in range(max(0, contact - CARD_LINES), contact + 1)}
    )
    starts = {n: named for n in above_contacts if (named := _opens_a_card(lines, n))}
    above = {n: _title_above(lines, n) for n in starts}
    below = sum(is_job_title(lines[n + 1].text) for n in starts if n + 1 < len(lines) and n + 2 not in starts)
    titles_lead = sum(map(bool, above.values())) > below
    for n, (name, rest) in starts.items():
        body = [rest] * bool(rest) + [
            line.spaced for line in _card_body(lines, n, starts) if not _stock_hours(page, line)
        ]
        title = above[n] if titles_lead else ""
        fields = _described(body, title, lines[n].level == 1) | read_contacts(body) | {"name": name}
        if _is_a_person(fields, lines[n]):
            yield lines[n], fields


def _opens_a_card(lines: list[Line], n: int) -> tuple[str, str] | None:
    line = lines[n]
    if line.table or len(line.raw) > 2 * PROSE_CHARS or len(line.text) > PROSE_CHARS:
        return None
    name, rest = leading_name(line.spaced)
    if not name:
        return None
    if line.level:
        return name, rest
    # "Plant Pathology" looks like a name too. Outside a heading, it takes an address to tell.
    nearby = (email for near in lines[n : n + 8] if "@" in near.raw for email in emails_in(near.text))
    first = next(nearby, "")
    return (name, rest) if owns(name, first) or HONORIFIC.match(line.text) else None


def _title_above(lines: list[Line], n: int) -> str:
    line = lines[max(n - 1, 0)]
    return (
        line.text if n and not (line.level or line.bullet or line.table) and is_job_title(line.text) else ""
    )


def _card_body(lines: list[Line], start: int, starts: Container[int]) -> list[Line]:
    head, body = lines[start], []
    addresses: set[str] = set()
    for n in range(start + 1, min(len(lines), start + (PROFILE_LINES if head.level == 1 else CARD_LINES))):
        line = lines[n]
        if n in starts or line.table or (line.level and not _heading_in_card(line, head, n - start)):
            break
        if len(line.text) > PROSE_CHARS:
            if addresses or not head.level:
                break
            continue
        had_address = bool(addresses)
        addresses.update(emails_in(line.text))
        # What follows a second address, or a new bold line, is about somebody else.
        if had_address and (len(addresses) > 1 or (line.stands_out and not _is_contact(line.text))):
            break
        body.append(line)
    return body


def _stock_hours(page: Outline, line: Line) -> bool:
    """Hours that stand word for word on dozens of pages are the template's example, not this person's."""
    return bool(page.stock_lines and DAY.match(line.text) and line_hash(line.raw) in page.stock_lines)


def _heading_in_card(line: Line, head: Line, distance: int) -> bool:
    if label_of(line.text):
        return True
    within = line.level > head.level > 0
    return within and (_is_contact(line.text) or (distance <= 2 and is_job_title(line.text)))


def _is_contact(text: str) -> bool:
    return bool(EMAIL.search(text) or PHONE.search(text) or any(label for label, _ in labelled(text)))


def _described(body: list[str], title: str, own_page: bool) -> Fields:
    """The title and the department, from the unlabelled lines that open a card."""
    fields = {"title": title} if title else {}
    for text in body[:3]:
        text = squeezed(text).strip(" ,|-–")
        if _is_contact(text):
            break
        if "title" not in fields and is_job_title(text):
            fields["title"] = _without_letters(text)
        elif UNIT.search(text) and not JOB.search(text) and len(text) < 130 and not text.endswith("."):
            topic = re.search(r"\d|\b[a-z]{4,}", text) and not own_page
            fields = fields if topic else {"department": text} | fields
    return fields


def _without_letters(title: str) -> str:
    """ "Ph.D., Lecturer" as "Lecturer"."""
    first, _, rest = title.partition(", ")
    return (
        _without_letters(rest)
        if rest and LETTERS_AFTER.fullmatch(f", {first}") and not JOB.search(first)
        else title
    )


def _is_a_person(fields: Fields, line: Line) -> bool:
    if "email" in fields and owns(fields["name"], fields["email"]):
        return True
    reachable = fields.keys() & {"email", "phone"}
    return bool(reachable and line.level and ("title" in fields or HONORIFIC.match(line.text)))


def rows(table: list[Line]) -> Iterator[tuple[Line, Fields]]:
    header: list[str] = []
    for row in table:
        if "@" not in row.raw and sum(bool(label_of(cell)) for cell in row.cells) >= 1 + bool(header):
            header = row.cells
        elif len(emails_in(row.text)) <= 1 and (fields := _row(row.cells, header)):
            yield row, fields


def _row(cells: list[str], header: list[str]) -> Fields:
    headed = len(header) == len(cells)
    columns = dict(zip((name.lower() for name in header), cells, strict=False))
    if headed and {"first name", "last name"} <= columns.keys():
        cells, header = [f"{columns['first name']} {columns['last name']}", *cells], ["name", *header]
    labels = [label_of(name) for name in header] if headed else [""] * len(cells)
    email = next((email for cell in cells for email in emails_in(cell)), "")
    for n, cell in enumerate(cells):
        name, rest = ("", "") if labels[n] else leading_name(cell)
        in_name_column = headed and NAME_COLUMN.search(header[n])
        if not name or not (owns(name, email) or (in_name_column and "title" in labels)):
            continue
        pieces = re.split(r"\s{2,}", rest)
        fields = _described(pieces, "", own_page=False) | read_contacts(pieces)
        for label, other in zip(labels, cells, strict=True):
            if other is not cell:
                fields |= _column(label, other)
        return fields | {"name": name} if fields.keys() & {"email", "phone"} else {}
    return {}


def _column(label: str, cell: str) -> Fields:
    if not label:
        return read_contacts(re.split(r"\s{2,}", cell))
    if label == "title":
        title = ", ".join(re.split(r",?\s{2,}", cell))
        return {"title": title.title() if title.isupper() else title} if is_job_title(title) else {}
    return read_contacts([f"{label.replace('_', ' ')}: {cell}"])
