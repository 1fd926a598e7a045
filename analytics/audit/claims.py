"""What one page states: each fee, deadline, limit, set of hours and contact, with the words around it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from campus.extraction.contacts import emails_in
from campus.extraction.outline import Line, Outline, squeezed
from corpus.language.contacts import phones
from corpus.language.values import Value, read_values
from corpus.markup import split_sentences

SENTENCE_CHARS = 600
LABEL_CHARS = 120
MOST_CLAIMS = 400
BLOCK_LINES = 2
BRIEF_WORDS = 4
LARGEST_FEE = 100_000
JOINER = " · "
CONTACTS = ("phone", "fax", "email", "room")

_MAY_HOLD_A_VALUE = re.compile(r"[\d@]|(?:one|two|three|four|five|six|seven|ten|teen|ty)[ -][mhdwyuctlb]")
EXAMPLE = re.compile(r"\bexample[,: ]|\be\.g\.|\bfor instance", re.I)
_GARBLED = re.compile(r" ?,\d| \d{3}\b|\.\d")
_OTHER_LINE = re.compile(r"\b(?:text|cell|mobile|tty|tdd|toll.free|after.hours)\b[^\d]{0,12}$", re.I)
_IS_A_VALUE = re.compile(r"^\W*\$|@|\d{3}[-.]\d{4}")
DEADLINE = re.compile(r"deadline|\bdue\b|\b(?:by|before) ~|later than|last day|\bcloses?\b|priority", re.I)
_LIMIT = re.compile(
    r"\b(?:m(?:ax|in)(?:imum)?|up to|limit|within|at least|(?:more|less|fewer|later) than|exceed|requir|must"
    r"|allow|takes?\b|valid|advance|prior|expire|consists|total)",
    re.I,
)
_RATE = re.compile(r"\b(?:fee|charge|surcharge|rate|interest|discount|refund|tax|minimum|least)\b", re.I)
_FAX = re.compile(r"(?:\bfax|facsimile|\bf)\b[^\d]{0,12}$|^ ?\(?(?:fax\b(?!:| ?[(\d])|f\))", re.I)
_BREAK = re.compile(r"[;()]|,? (?:and|or|but|while|whereas) |, (?!which|20\d\d)| [-–—] ")


class Claim(NamedTuple):
    measure: str
    key: str
    written: str
    clause: str
    """The words that the value belongs to."""
    sentence: str
    label: str
    """The line that leads up to it, or its row and column."""
    headings: list[str]
    mailbox: str = ""
    """The only e-mail address that stands beside it."""


def claims_on(page: Outline) -> list[Claim]:
    claims: list[Claim] = []
    label = ""
    for index, line in enumerate(page.lines):
        if len(claims) > MOST_CLAIMS:
            break
        found = list(_claims_in(line, label)) if _MAY_HOLD_A_VALUE.search(line.raw) else []
        claims += [
            claim._replace(mailbox=_mailbox(claim, page.lines, index))
            if claim.measure in (*CONTACTS, "hours")
            else claim
            for claim in found
        ]
        if line.level:
            label = ""
        elif not found and not line.table:
            label = _label_after(line, label)
    return claims


def _label_after(line: Line, label: str) -> str:
    if line.stands_out or line.raw.rstrip("* ").endswith(":"):
        return split_sentences(line.text)[-1][-2 * LABEL_CHARS :]
    if line.bullet:
        return label
    if len(line.raw) > 3 * LABEL_CHARS or len(line.text) > LABEL_CHARS or line.text.endswith("."):
        return ""
    return JOINER.join([label, line.text]).strip(JOINER)[-2 * LABEL_CHARS :]  # a name, a title, an address


def _claims_in(line: Line, label: str) -> Iterator[Claim]:
    if line.table:
        cells, columns = list(map(squeezed, line.cells)), line.columns
        names = [cell[:LABEL_CHARS] * (not _IS_A_VALUE.search(cell)) for cell in cells[:2]]
        pieces = [
            (cell, JOINER.join(filter(None, [label, *names[:index], *columns[index : index + 1]])))
            for index, cell in enumerate(cells)
        ]
    else:
        sentences = split_sentences(line.text)
        opening = line.bold_start if len(sentences) > 1 else ""
        pieces = [(sentence, JOINER.join([label, opening]).strip(JOINER)) for sentence in sentences]
    for text, lead in pieces:
        if len(text) > SENTENCE_CHARS or not _MAY_HOLD_A_VALUE.search(text) or EXAMPLE.search(text):
            continue
        values, headings = read_values(text), [heading.text[:LABEL_CHARS] for heading in line.under]
        for value in values:
            clause = _clause(text, value, values)
            if measure := _measure(value, text, clause, lead or "".join(headings[-1:])):
                yield Claim(measure, value.key, text[value.start : value.end], clause, text, lead, headings)


def _measure(value: Value, text: str, clause: str, above: str) -> str:
    """Empty for a figure that only tells of something, as most dates and counts do."""
    before, after = text[: value.start], text[value.end :]
    if value.measure == "phone":
        before = before if before.strip() else above
        if _OTHER_LINE.search(before):
            return ""
        return "fax" if _FAX.search(before) or _FAX.match(after) else "phone"
    if value.measure == "money":
        return "" if _GARBLED.match(after) or float(value.key.split()[0]) >= LARGEST_FEE else "money"
    if value.measure in ("email", "hours", "room", "gpa"):
        return value.measure
    cue = {"date": DEADLINE, "percent": _RATE}.get(value.measure, _LIMIT)
    return (
        value.measure
        if cue.search(clause) or (len(clause.split()) <= BRIEF_WORDS and cue.search(above))
        else ""
    )


def _clause(text: str, value: Value, values: list[Value]) -> str:
    """Up to the nearest break on each side, and further to the left while that says too little."""
    for each in values:
        text = text[: each.start] + "~" * (each.end - each.start) + text[each.end :]
    starts = [0, *(found.end() for found in _BREAK.finditer(text, 0, value.start))]
    start = next((at for at in starts[::-1] if len(text[at : value.start].split()) >= 2), 0)
    end = _BREAK.search(text, value.end)
    return re.sub("~+", "~", text[start : end.start() if end else None])


def _mailbox(claim: Claim, lines: list[Line], index: int) -> str:
    """In its own sentence or row, or in the block of short lines that it is one of."""
    here = lines[index]
    if here.table or "@" in here.raw or len(here.text) > LABEL_CHARS:
        block = [here.text if here.table or len(here.text) <= LABEL_CHARS else claim.sentence]
    else:
        sides = lines[index + 1 : index + 1 + BLOCK_LINES], lines[max(index - BLOCK_LINES, 0) : index][::-1]
        block = [here.text, *(line.text for side in sides for line in takewhile(_is_of_a_block, side))]
    mailboxes = {email for text in block for email in emails_in(text)}
    numbers = (
        {phone for text in block if "fax" not in text.lower() for phone in phones(text)} if mailboxes else ()
    )
    return mailboxes.pop() if len(mailboxes) == 1 and len(numbers) <= 1 else ""


def _is_of_a_block(line: Line) -> bool:
    return not line.level and len(line.text) <= LABEL_CHARS
