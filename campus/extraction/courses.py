"""Courses, from catalog entries and from the lists and tables of department pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from corpus.markup import split_sentences

from .found import Found, Weight
from .names import as_name
from .outline import Line, Outline, squeezed

CODE = r"[A-Z][A-Z&]{1,6}(?: [A-Z]{1,3}(?= \d))?[ -]?\d{1,5}[A-Z]{0,3}(?![a-z\d])"
OPENING = re.compile(rf"(?P<either>(?:or|OR|Or) )?(?P<code>{CODE})(?P<rest>.*)")
ANY_CODE = re.compile(r"\b[A-Z]{2,7}[ -]?\d{3,5}")
MAYBE_CODE = re.compile(r"[A-Z]{2}[ *-]{0,3}\d")
# Laws, rooms, years and standards are numbered like courses.
NOT_A_SUBJECT = re.compile(
    r"(AB|SB|EO|AY|FY|ISO|FALL|SPRING|SUMMER|WINTER|ROOM|RM|BLDG|COVID|STEP|YEAR|WEEK|AREA|GE AREA|FORM|TITLE|PART|TOP|GPA)\b"
)
AMOUNT = r"\d{1,2}(?:\.\d{1,2})?(?: ?(?:[-–]|to) ?\d{1,2}(?:\.\d{1,2})?)?"
UNIT_WORD = r"(?:(?:semester|quarter) )?(?:units?|credit hours?|credits?|hours?|hrs?|cr)\b"
UNITS_AFTER_TITLE = re.compile(
    rf"[(\[] ?({AMOUNT})(?: {UNIT_WORD}\.?)? ?[)\]]|[ .,:–-]+({AMOUNT}) {UNIT_WORD}|\b(?:units|credits): ?({AMOUNT})",
    re.I,
)
UNITS_SENTENCE = re.compile(
    rf"(?:^|\. )\(?({AMOUNT}) (?:semester |quarter )?(?:units?|credits?|credit hours?)\)?(?:\.|$)", re.I
)
UNITS_COLUMN = re.compile(r"\b(units?|credits?|hours|hrs|cr)\b", re.IGNORECASE)
FIELDS = {
    "units": r"(?:semester )?credit hours?|credits?|units?|unit\(s\)|credit\(s\)",
    "prerequisites": r"pre-?req(?:uisite)?(?:s|\(s\))?\.?|requisites?|(?:enrollment )?requirements",
    "corequisites": r"co-?req(?:uisite)?(?:s|\(s\))?\.?",
    "description": r"(?:course )?description",
}
_ANY = "|".join(f"(?P<{name}>{words})" for name, words in FIELDS.items())
LABEL = re.compile(rf"(?:^|(?<=[.;)] ))(?:{_ANY})(?: ?: ?|$)", re.IGNORECASE)
OTHER_LABEL = re.compile(r"[A-Z][\w()/ -]{2,32}:")
RULE_GOES_ON = re.compile(
    r"\b(grade|enroll\w*|consent|permission|major|standing|concurrent\w*|restricted)\b|[A-Z]{2} ?\d"
)
CONDITION = re.compile(
    r"requi|permission|consent|approval|restrict|\bonly\b|\bmust\b|standing|prepar|(?-i:[A-Z]{2} ?\d)", re.I
)
CATALOG = re.compile(r"//(catalog|bulletin)|/preview_course|/(catalog|catalogue|bulletin)/|\([A-Z]{2,7}\)$")
SUPERSEDED = re.compile(r"\b(archived?|discontinued|formerly|previous|prior to|before|old)\b", re.IGNORECASE)
ABOUT_COURSES = re.compile(
    r"course|curricul|elective|require|\bcore\b|catalog|classes|minor|major", re.IGNORECASE
)
ENTRY_LINES = 30
LIST_SIZE = 3
EDITION_HEADINGS = 100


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
            units = units or _units(cell)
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
    amount = _units(next(filter(None, units.groups()))) if units else ""
    return (
        (title if _is_a_title(title) else ""),
        amount,
        rest[units.end() if units else end :].strip(" .:–—-"),
    )


def _is_a_title(title: str) -> bool:
    small = sum(word.islower() and len(word) > 4 for word in title.split())
    if not 2 < len(title) <= 120 or not re.match(r"[A-Z“\"\d]", title) or ANY_CODE.search(title):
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


def _units(amount: str) -> str:
    return "-".join(f"{float(number):g}" for number in re.findall(r"[\d.]+", amount))


def course_lines(lines: list[Line]) -> dict[int, CourseLine]:
    found, header, table = {}, [], 0
    for n, line in enumerate(lines):
        header, table = header if line.table == table else [], line.table
        if course := course_line(line, header):
            found[n] = course
        elif line.table and sum(map(bool, line.raw_cells)) > 1 and UNITS_COLUMN.search(line.raw):
            header = header or line.cells
    return found


def courses(page: Outline) -> Iterator[Found]:
    # What a professor has taught may be from any year and any university.
    if page.is_dated or not MAYBE_CODE.search(page.markdown) or _is_personal(page):
        return
    opened = course_lines(page.lines)
    superseded = _superseded(page.lines) if opened else set()
    by_code: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for n, course in opened.items():
        if course.title and n not in superseded:
            fields = {"code": course.code, "title": course.title} | _entry(page.lines, n, opened)
            fields |= {"units": course.units} if course.units else {}
            about_courses = ABOUT_COURSES.search(f"{page.title} {page.lines[n].headings}")
            if fields.keys() & {"units", "prerequisites"} or (
                about_courses and _reads_as_listed(course, opened)
            ):
                by_code[re.sub(r"\W", "", course.code)].append(fields)
    is_catalog = CATALOG.search(f"{page.url} {page.title}")
    for entries in by_code.values():
        best = max(entries, key=len)
        if "description" not in best and len({entry["units"] for entry in entries if "units" in entry}) > 1:
            best.pop("units", None)
        # In the catalog itself, a full entry that is silent on prerequisites has none.
        if (
            is_catalog
            and {"units", "description"} <= best.keys()
            and not CONDITION.search(best["description"])
        ):
            best["prerequisites_known"] = True
        # One number under several titles is a topics course, or a misprint.
        if "description" in best or len({entry["title"].lower()[:12] for entry in entries}) == 1:
            weight = Weight.LISTED if "units" in best else Weight.MENTIONED
            yield Found("courses", best, Weight.OWN_PAGE if "description" in best else weight)


def _superseded(lines: list[Line]) -> set[int]:
    """The lines under a heading such as "Catalog year: before 2018", up to the next edition's."""
    headings = [(n, line) for n, line in enumerate(lines) if line.level]
    numbers: set[int] = set()
    for place, (start, head) in enumerate(headings):
        if start not in numbers and SUPERSEDED.search(head.text) and not OPENING.match(head.text):
            later = [
                (n, line)
                for n, line in headings[place + 1 : place + EDITION_HEADINGS]
                if line.level <= head.level
            ]
            edition = (n for n, line in later if line.text.split()[:2] == head.text.split()[:2])
            numbers.update(range(start, next(edition, later[0][0] if later else len(lines))))
    return numbers


def _reads_as_listed(course: CourseLine, opened: dict[int, CourseLine]) -> bool:
    """Without units, "PEO 1" and "Step 2" would pass for courses."""
    return len(opened) >= LIST_SIZE and len(course.title) > 4 and bool(re.search(r"\d\d", course.code))


def _is_personal(page: Outline) -> bool:
    top = page.markdown[:600].lower()
    return bool(as_name(page.title) and "@" in top) or bool(
        re.search(r"/(faculty|people|profiles?)/[^/.]+(/|$)", page.path)
    )


def _entry(lines: list[Line], start: int, opened: dict[int, CourseLine]) -> dict[str, str]:
    """The description and the labelled fields that follow a course's title."""
    head = lines[start]
    if head.table or not (head.level or head.bold_start or (opened[start].units and not head.bullet)):
        return {}
    fields: dict[str, str] = {}
    waiting = ""
    texts = [opened[start].after] if len(opened[start].after) > 40 else []
    for text in texts + _entry_lines(lines, start, opened):
        for label, value in _labelled(text):
            _keep(fields, label or waiting, value, may_describe=head.stands_out or bool(texts))
            waiting = "" if value else label
    if stated := UNITS_SENTENCE.search(fields.get("description", "")):
        fields.setdefault("units", _units(stated[1]))
    return fields


def _entry_lines(lines: list[Line], start: int, opened: dict[int, CourseLine]) -> list[str]:
    texts: list[str] = []
    for n, line in enumerate(lines[start + 1 : start + ENTRY_LINES], start + 1):
        is_label = LABEL.match(line.text)
        after_label = texts and LABEL.fullmatch(texts[-1])
        if (n in opened and not after_label) or line.table:
            break
        if line.level and not (is_label and line.level > lines[start].level > 0):
            break
        if line.stands_out and not lines[start].level and not is_label:
            break
        texts.append(line.text)
    return texts


def _labelled(text: str) -> Iterator[tuple[str, str]]:
    label, start = "", 0
    for found in LABEL.finditer(text):
        if label or found.start():
            yield label, text[start : found.start()].strip()
        label, start = found.lastgroup or "", found.end()
    yield label, text[start:].strip()


def _keep(fields: dict[str, str], label: str, value: str, *, may_describe: bool) -> None:
    if not value:
        return
    if label == "units":
        if amount := re.match(AMOUNT, value):
            fields.setdefault(label, _units(amount[0]))
    elif label in ("prerequisites", "corequisites"):
        # Some catalogs run the description on from the prerequisites, in one paragraph.
        first, *others = split_sentences(value)
        while others and ("description" in fields or RULE_GOES_ON.search(others[0])):
            first += f" {others.pop(0)}"
        fields.setdefault(label, re.sub(r"^Prerequisites?, ", "", first))
        _keep(fields, "", " ".join(others), may_describe=may_describe)
    elif units := UNITS_SENTENCE.fullmatch(value):
        fields.setdefault("units", _units(units[1]))
    elif label or (may_describe and len(value) > 40 and "." in value and not OTHER_LABEL.match(value)):
        fields.setdefault("description", value)
