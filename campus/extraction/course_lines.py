"""The line or the row that names a course: its code, its title and its units."""

import re
from dataclasses import dataclass

from corpus.language.courses import CODE, NOT_A_SUBJECT, find_codes

from .outline import Line, squeezed

OPENING = re.compile(rf"(?P<either>(?:or|OR|Or) )?(?P<code>{CODE})(?P<rest>.*)")
MAYBE_CODE = re.compile(r"[A-Z]{2}[ *-]{0,3}\d")
AMOUNT = r"\d{1,2}(?:\.\d{1,2})?(?: ?(?:[-–]|to) ?\d{1,2}(?:\.\d{1,2})?)?"
UNIT_WORD = r"(?:(?:semester|quarter) )?(?:units?|credit hours?|credits?|hours?|hrs?|cr)\b"
UNITS_AFTER_TITLE = re.compile(
    rf"[(\[] ?({AMOUNT})(?: {UNIT_WORD}\.?)? ?[)\]]|[ .,:–-]+({AMOUNT}) {UNIT_WORD}|\b(?:units"
    rf"|credits): ?({AMOUNT})",
    re.I,
)
UNITS_COLUMN = re.compile(r"\b(units?|credits?|hours|hrs|cr)\b", re.IGNORECASE)


@dataclass(frozen=True)
class CourseLine:
    code: str
    text: str
    title: str = ""
    """Empty where the line names more than one course, or none by title."""
    units: str = ""
    after: str = ""
    either: bool = False
    """The line opens with "or"."""
    partners: str = ""
    """Further codes, as in "/1010L" or "or PHYS 118"."""


def course_line(line: Line, header: list[str]) -> CourseLine | None:
    """The course that a line or a row opens with."""
    if not MAYBE_CODE.search(line.raw[:30]):
        return None
    cells = [squeezed(cell) for cell in line.cells]
    found = OPENING.fullmatch(cells[0] if cells else line.text)
    if not found or NOT_A_SUBJECT.match(found["code"]):
        return None
    rest = found["rest"]
    partners = re.match(
        rf"(?: ?(?:/|&|\+|,|\band\b|\b(?:or|OR)\b) ?(?:{CODE}|\d{{2,5}}[A-Z]{{0,2}}|[A-Z]\b))+", rest
    )
    if partners:
        return CourseLine(found["code"], found[0], either=bool(found["either"]), partners=partners[0])
    if not rest.strip(" *:") and len(cells) > 1:
        rest = f" {cells[1]}"
    title, units, after = _title_and_units(rest, line.bold_start.partition(found["code"])[2])
    for name, cell in zip(header, cells, strict=False):
        if len(header) == len(cells) and UNITS_COLUMN.search(name) and re.fullmatch(AMOUNT, cell):
            units = units or tidy_units(cell)
    return CourseLine(found["code"], found[0], title, units, after, bool(found["either"]))


def _title_and_units(rest: str, in_bold: str) -> tuple[str, str, str]:
    if not re.match(r"[ .:–—-]", rest) or re.match(r"[.-]\d", rest):
        return "", "", ""
    units = UNITS_AFTER_TITLE.search(rest[:200])
    end = units.start() if units else len(in_bold) if len(in_bold) > 5 else len(rest)
    title = re.sub(
        r"\s*(?:[*†¹²³⁴-⁹]+|\[[^\]]*\]|\((?:\w{1,2}|GE[^()]*)(?:, ?\w{1,2})*\))", "", rest[:end]
    ).strip(" .:,–—-")
    title = title[1:-1] if title.startswith("(") and title.endswith(")") else title
    amount = tidy_units(next(filter(None, units.groups()))) if units else ""
    return (
        (title if _is_a_title(title) else ""),
        amount,
        rest[units.end() if units else end :].strip(" .:–—-"),
    )


def _is_a_title(title: str) -> bool:
    small = sum(word.islower() and len(word) > 4 for word in title.split())
    if not 2 < len(title) <= 120 or not re.match(r"[A-Z“\"\d]", title) or find_codes(title):
        return False
    prose = re.search(
        r"\b(is|are|will|must|or better|or higher|students may)\b|[a-z]{3}\. [A-Z]|\d:\d\d|@| (or|OR|and)$",
        title,
    )
    return (
        small < 3
        and not prose
        and title.count("(") == title.count(")")
        and bool(re.search("[A-Za-z]{3}", title))
    )


def tidy_units(amount: str) -> str:
    return "-".join(f"{float(number):g}" for number in re.findall(r"[\d.]+", amount))


def course_lines(lines: list[Line]) -> dict[int, CourseLine]:
    header: list[str] = []
    found, table = {}, 0
    for n, line in enumerate(lines):
        header, table = header if line.table == table else [], line.table
        if course := course_line(line, header):
            found[n] = course
        elif line.table and sum(map(bool, line.raw_cells)) > 1 and UNITS_COLUMN.search(line.raw):
            header = header or line.cells
    return found
