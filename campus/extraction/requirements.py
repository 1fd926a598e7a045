"""What a programme asks for. A course counts as required only where the page leaves no choice about it."""

import re
from dataclasses import dataclass, field
from typing import Any

from corpus.language.courses import normalise_code

from .course_lines import CourseLine, course_lines
from .courses import LABEL
from .outline import Line, squeezed

REQUIRED = re.compile(r"\b(required|requirements?|core|take all|complete all)\b", re.IGNORECASE)
CHOICE = re.compile(
    r"\b(electives?|select\w*|cho(?:ose|sen|ice)|pick|either|options?|emphas[ie]s|concentrations?"
    r"|tracks?|at least"
    r"|specializations?|recommended|suggested|culminating|prerequisites?|admissions?|(?:from|among) the|from:"
    r"|(?:one|two|three|four|five|six|any|\d) (?:\w+ )?(?:of|from))\b",
    re.IGNORECASE,
)
ALL_OF = re.compile(r"\b(take|complete) all\b|\ball of the following\b", re.IGNORECASE)
INSTRUCTION = re.compile(
    r"\b(select|choose|chosen|pick|electives|such as|from (?:the|these|among)|(?:one|two|three|four|any"
    r"|\d) (?:\w+ )?of)\b",
    re.IGNORECASE,
)
NOT_A_RULE = re.compile(
    r"\b(sample|roadmap|plan of study|schedule|(first|second|third|fourth) year|applicants|admissions?"
    r"|transfer"
    r"|course descriptions?|double count)\b",
    re.IGNORECASE,
)
UNITS_ASKED = re.compile(r"(\d{1,3}) (?:semester )?(?:units|credits|hours)", re.IGNORECASE)
TOTAL = re.compile(
    r"total(?: (?:credit )?(?:hours|units|credits))?(?: required)?(?: for the \w+)?\W+(\d{2,3})\b", re.I
)
OR_FOLLOWS = re.compile(r"\b(or|OR)\W*$")
LABEL_CHARS = 250
NOTE_CHARS = 450
LEAST_COURSES = 4


@dataclass
class Group:
    label: str
    required: bool
    items: list[list[CourseLine]] = field(default_factory=list)
    """Each item is a course, or courses of which one will do."""
    heading: str = ""
    is_rule: bool = False
    """A row that asks for something in words, and lists no courses."""

    @property
    def binding(self) -> bool:
        """Not so if it lists more units than its label asks for."""
        asked = UNITS_ASKED.search(self.label)
        listed = sum(float(item[0].units.split("-")[0] or 0) for item in self.items)
        return self.required and not (asked and listed > int(asked[1]))


def requirements(lines: list[Line]) -> dict[str, Any]:
    """`required_courses`, the other `requirements` in Markdown, and `units`, where the lines give them."""
    groups = _groups(lines)
    if (
        len({item[0].code for group in groups for item in group.items if item[0].units or item[0].title})
        < LEAST_COURSES
    ):
        return {}
    required = [
        normalise_code(item[0].code) for g in groups if g.binding for item in g.items if _is_single(item)
    ]
    # A course required twice shows that the page holds several curricula, and only one of them applies.
    certain = len(set(required)) == len(required)
    # Beside a longer list that is neither required nor a choice, the required courses may be only a part.
    unexplained = (g for g in groups if not g.required and not CHOICE.search(g.label))
    certain = certain and all(len(group.items) <= len(required) for group in unexplained)
    rules = []
    for group in groups:
        if group.binding and certain:
            rules += [_written(item) for item in group.items if not _is_single(item)]
        elif group.items or group.is_rule:
            listed = "; ".join(map(_written, group.items))
            rules.append(": ".join(filter(None, [group.label.rstrip(":. "), listed])))
    fields: dict[str, Any] = {"required_courses": required if certain else []}
    fields["requirements"] = "\n".join(f"- {rule}" for rule in dict.fromkeys(rules))
    totals = {
        found[1] for line in lines if not _is_aside(line) and (found := TOTAL.match(line.text.lstrip("| ")))
    }
    fields["units"] = totals.pop() if len(totals) == 1 else ""
    return {name: value for name, value in fields.items() if value}


def _groups(lines: list[Line]) -> list[Group]:
    courses = course_lines(lines)
    groups = [Group("", required=False)]
    resumes: Group | None = None
    or_pending = described = False
    for n, line in enumerate(lines):
        if _is_aside(line):
            continue
        if course := courses.get(n):
            # A catalog table gives a choice's units once. A row with its own units is outside the choice.
            if resumes and course.units and line.table:
                groups, resumes = [*groups, Group(resumes.label, resumes.required)], None
            if groups[-1].items and (course.either or or_pending):
                groups[-1].items[-1].append(course)
            else:
                groups[-1].items.append([course])
            or_pending = bool(OR_FOLLOWS.search(line.text))
            described = line.stands_out
        elif described and (not line.stands_out or LABEL.match(line.text)):
            continue
        elif line.text.strip(" |-()").lower() == "or":
            or_pending = True
        elif group := _opened_by(line, groups[-1]):
            resumes = (resumes or groups[-1]) if group.is_rule else None
            groups.append(group)
            described = False
    return groups


def _opened_by(line: Line, current: Group) -> Group | None:
    cells = [squeezed(cell) for cell in line.cells if cell]
    text = (cells[0] if cells else line.text).strip("*¹²³⁴ ")
    has_units = len(cells) > 1 and bool(re.fullmatch(r"[\d -]+", cells[-1]))
    if (
        not any(map(str.isalpha, text))
        or (len(set(cells)) > 1 and not has_units)
        or text.lower().startswith("total")
    ):
        return None
    if has_units:
        return Group(f"{text.rstrip(':. ')} ({cells[-1]} units)", required=False, is_rule=True)
    headings = " ".join(heading.text for heading in line.under[1:])
    choice = (CHOICE.search(text) and not ALL_OF.search(text)) or CHOICE.search(headings)
    if (
        line.stands_out
        or line.table
        or (len(text) < 80 and text[0].isalnum() and (current.items or REQUIRED.search(text)))
    ):
        return Group(
            text[:LABEL_CHARS],
            required=bool(REQUIRED.search(text)) and not choice,
            heading=text[:LABEL_CHARS],
        )
    if INSTRUCTION.search(text) and not ALL_OF.search(text):
        heading = "" if current.items else current.heading
        label = ". ".join(filter(None, [heading.rstrip(":. "), text if len(text) <= NOTE_CHARS else ""]))
        return Group(label or "Further courses", required=False, heading=heading)
    return None


def _is_aside(line: Line) -> bool:
    return any(NOT_A_RULE.search(heading.text) for heading in line.under if heading.level > 1)


def _is_single(item: list[CourseLine]) -> bool:
    hedged = re.search(r"\b(or|OR)\b", item[0].after) or re.search(
        r" (or|OR) [A-Za-z]+ ?\d|approved|higher", item[0].text
    )
    return len(item) == 1 and not item[0].partners and not hedged


def _written(item: list[CourseLine]) -> str:
    if len(item) == 1 and not item[0].partners and not _is_single(item):
        return item[0].text
    return " or ".join(course.code + course.partners for course in item)
