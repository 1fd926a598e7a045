"""What a degree programme requires."""

import re
from itertools import accumulate
from statistics import mode
from typing import Literal

from django.utils.translation import gettext_noop
from pydantic import Field, model_validator

from campus.models import Program
from corpus.language.courses import normalise_code
from corpus.markup import CITATION, IMAGE, escape

from .base import LookUp, ToolArguments
from .catalog import Catalog, subject_of
from .courses import in_units
from .findings import Finding, Statement, cite, found, labelled, stated
from .indexes import Facts, Index
from .matching import initials, is_covered, stems, words
from .wording import brief, counted, listed

AWARDS = {
    "minor": r"minor\w*",
    "certificate": r"certificates?",
    "credential": r"credentials?",
    "doctorate": r"doctor\w*|phd|edd",
    "master": r"masters?|ms|ma|msc|mfa|graduate (?=degree|program)|grad",
    "bachelor": r"bachelors?|bs|ba|bsc|bfa|major\w*|undergrad\w*",
}
_AWARD = re.compile(rf"\b(?:(?:{'|'.join(AWARDS.values())})(?: of (?:science|arts|fine arts)\b)?)\b")
_GENERIC = stems("degree program programme option emphasis concentration")
MOST_SHOWN = 3
MOST_RULES = 900  # characters


class Arguments(ToolArguments):
    program: str = Field("", description="Such as `Computer Science BS`. Empty: tell it from `completed`.")
    detail: Literal["all", "units", "courses"] = "all"
    completed: list[str] = Field([], max_length=200, description="Course codes, to see what is left.")

    @model_validator(mode="after")
    def _which(self) -> "Arguments":
        if not (self.program or self.completed):
            raise ValueError("give a program, or the courses completed")
        return self


def _plainly(text: str) -> str:
    return " ".join(words(text.replace(".", "")))


def award_in(text: str) -> str:
    return next(
        (award for award, said in AWARDS.items() if re.search(rf"\b(?:{said})\b", _plainly(text))), ""
    )


def _field_of(text: str) -> str:
    return " ".join(word for word in _AWARD.sub("", _plainly(text)).split() if stems(word) - _GENERIC)


class Programs(Index):
    model = Program

    def __init__(self) -> None:
        records = Program.objects.live().order_by("name").merged()
        self._all = [
            (each, award_in(str(each)), stems(_field_of(each.name)), initials(each.name)) for each in records
        ]

    def named(self, name: str) -> list[Program]:
        """The programmes in just this field, or else its options. With no award named, a bachelor's."""
        award, field = award_in(name), _field_of(name)
        asked, exact, wider = stems(field), [], []
        for record, its_award, own, short in self._all:
            abbreviated = field == short and len(short) > 1
            if not asked or award not in ("", its_award):
                continue
            if abbreviated or all(is_covered(stem, own) for stem in asked):
                main = stems(_field_of(re.split(r"[,:(–]| - ", record.name)[0]))
                if (abbreviated and own == main) or len(own) == len(asked):
                    exact.append((record, its_award))
                elif abbreviated or asked == main:
                    wider.append((record, its_award))
        matches = exact or wider
        bachelors = [record for record, its_award in matches if its_award == "bachelor"]
        return bachelors or [record for record, _ in matches]

    def suggested_by(self, completed: list[str]) -> list[Program]:
        """The bachelor's degree that is mostly in the subject of these courses, and requires most of them."""
        done = set(map(normalise_code, completed))
        subject = mode(map(subject_of, sorted(done)))
        fits = [
            (len(done.intersection(record.required_courses)), record)
            for record, award, *_ in self._all
            if award == "bachelor" and record.required_courses
            if mode(map(subject_of, record.required_courses)) == subject
        ]
        most = max((count for count, _ in fits), default=0)
        return [record for count, record in fits if count == most > 0]


def _statements(program: Program, arguments: Arguments, catalog: Catalog) -> list[Statement]:
    name, statements = f"**{escape(str(program))}**", []
    if program.units and (arguments.detail != "courses" or program.required_courses or program.requirements):
        row = program.row_for("units")
        cited = cite(row, f"{row}\nUnits: {row.units}", str(program))
        statements.append(Statement(f"{name} takes {escape(in_units(program.units))}.", [cited]))
    if arguments.detail == "units":
        return statements
    row = program.row_for(*Program.together[0])
    labels = list(map(catalog.label, program.required_courses))
    text = labelled(
        {"required_courses": ", ".join(labels), "requirements": brief(program.requirements, 3000)}
    )
    cited = cite(row, f"{row}\n{text}", str(program))
    if labels:
        codes = escape(listed(program.required_courses))
        statements.append(Statement(f"{name} requires {counted(len(labels), 'course')}: {codes}.", [cited]))
        if arguments.completed:
            left = listed(_remaining(program, arguments)) or "none"
            statements.append(Statement(f"Of those, you have {escape(left)} left."))
    if program.requirements:
        heading = "Its choices and other rules:" if labels else f"Requirements of {name}:"
        statements += [Statement(heading, [cited]), Statement(_opening_lines(program.requirements))]
    elif arguments.detail == "all" and program.description and not labels:
        about = brief(program.description, 500)
        cited = cite(program.row_for("description"), about, str(program))
        statements.append(Statement(f"{name}: {escape(about)}", [cited]))
    return statements


def _opening_lines(markdown: str) -> str:
    """Whole lines, so that no link is cut. A source's own footnote marks must not pass for citations."""
    lines = [line.lstrip("# ") for line in CITATION.sub(r"(\1)", IMAGE.sub("", markdown)).splitlines()]
    fitting = sum(length <= MOST_RULES for length in accumulate(map(len, lines))) or 1
    return "\n".join(lines[:fitting]) + ("\n\nThe source has the rest." if lines[fitting:] else "")


def _remaining(program: Program, arguments: Arguments) -> list[str]:
    done = set(map(normalise_code, arguments.completed))
    return [code for code in program.required_courses if code not in done]


def _requirements(arguments: Arguments) -> Finding | None:
    facts = Facts()
    catalog = facts[Catalog]
    index = facts[Programs]
    programs = (
        index.named(arguments.program) if arguments.program else index.suggested_by(arguments.completed)
    )
    told = [(each, _statements(each, arguments, catalog)) for each in programs]
    told = [(program, statements) for program, statements in told if statements]
    if not told or len(told) > MOST_SHOWN:
        return None
    data = [
        stated(program, "name", "degree", "units", "required_courses")
        | ({"remaining": _remaining(program, arguments)} if arguments.completed else {})
        for program, _ in told
    ]
    cards = [
        {
            "type": "table",
            "title": f"Required for {program}",
            "columns": ["Course", "Title"],
            "rows": [[code, catalog.titles.get(code, "")] for code in program.required_courses],
        }
        for program, _ in told
        if program.required_courses and arguments.detail != "units"
    ]
    said = [each for _, statements in told for each in statements]
    guessed = (
        [] if arguments.program else [Statement("You didn't say which degree, so I went by your courses.")]
    )
    return found({"programs": data}, guessed + said, cards, sure=not guessed)


REQUIREMENTS = LookUp(
    "program_requirements",
    "The units, required courses and other rules of a major, minor, certificate or graduate degree.",
    Arguments,
    _requirements,
    model=Program,
    activity=gettext_noop("Looking up the programme"),
    search_for="degree requirements",
)
