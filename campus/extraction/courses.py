"""Courses, from catalog entries and from the lists and tables of department pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from corpus.markup import split_sentences

from .course_lines import AMOUNT, MAYBE_CODE, OPENING, CourseLine, course_lines, tidy_units
from .found import Found, Weight
from .names import as_name
from .outline import Line, Outline

UNITS_SENTENCE = re.compile(
    rf"(?:^|\. )\(?({AMOUNT}) (?:semester |quarter )?(?:units?|credits?|credit hours?)\)?(?:\.|$)", re.I
)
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
        fields.setdefault("units", tidy_units(stated[1]))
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
            fields.setdefault(label, tidy_units(amount[0]))
    elif label in ("prerequisites", "corequisites"):
        # Some catalogs run the description on from the prerequisites, in one paragraph.
        first, *others = split_sentences(value)
        while others and ("description" in fields or RULE_GOES_ON.search(others[0])):
            first += f" {others.pop(0)}"
        fields.setdefault(label, re.sub(r"^Prerequisites?, ", "", first))
        _keep(fields, "", " ".join(others), may_describe=may_describe)
    elif units := UNITS_SENTENCE.fullmatch(value):
        fields.setdefault("units", tidy_units(units[1]))
    elif label or (may_describe and len(value) > 40 and "." in value and not OTHER_LABEL.match(value)):
        fields.setdefault("description", value)
