"""Looking up and comparing courses."""

import re
from itertools import permutations
from typing import Literal

from django.utils.translation import gettext_noop
from pydantic import Field

from campus import prerequisites as rules
from campus.models import Course
from corpus.citing import Passage
from corpus.language.courses import normalise_code
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .catalog import Catalog, in_order
from .findings import Finding, Json, Statement, cite, found, labelled, record_card, stated
from .indexes import Facts
from .wording import brief, listed, sentence

COURSE = "A course's code or title."
Detail = Literal["all", "units", "prerequisites"]


class LookUpArguments(ToolArguments):
    course: str = Field(min_length=1, description=COURSE)
    detail: Detail = "all"
    needs: str = Field("", description="Another course's code, to ask whether this one requires it.")


class CompareArguments(ToolArguments):
    courses: list[str] = Field(min_length=2, max_length=6, description="Codes or titles.")
    detail: Detail = "all"


def details(course: Course) -> Json:
    return stated(course, "code", "title", "units", "prerequisites", "corequisites")


def source(course: Course, *fields: str) -> Passage:
    """The course as the source of these fields states it."""
    row = course.row_for(*fields or ("description",))
    values = stated(row, "units", "description", "prerequisites", "corequisites")
    return cite(row, f"{row}\n{labelled(values)}", str(course))


def title_of(course: Course) -> str:
    return f"**{escape(course.code)}**" + (f" ({escape(course.title)})" if course.title else "")


def in_units(units: str) -> str:
    return units if re.search("[a-z]{4}", units) else f"{units} unit{'' if units == '1' else 's'}"


def prerequisites_of(course: Course) -> list[Statement]:
    """Nothing if the source is silent, which is not the same as having none."""
    cited = [source(course, *Course.together[0])]
    statements = []
    if course.prerequisites:
        statements.append(f"Prerequisites for {title_of(course)}: {sentence(course.prerequisites)}")
    elif course.prerequisites_known:
        statements.append(f"The catalog lists no prerequisites for {title_of(course)}.")
    if course.corequisites:
        statements.append(f"Corequisites for {escape(course.code)}: {sentence(course.corequisites)}")
    limits = rules.leaves(rules.restrictions_in(course.description)) if statements else ()
    statements += [
        sentence(text) for limit in limits if (text := rules.describe(limit)) not in course.prerequisites
    ]
    return [Statement(" ".join(statements), cited)] if statements else []


def _whether_needed(course: Course, other: str, catalog: Catalog) -> Statement:
    first, then = escape(other), escape(course.code)
    if other not in course.requires:
        through = [each for step in catalog.steps_back(course) for each in step if other in each.requires][:1]
        further = "".join(f", but it is in those of {escape(each.code)}, further back" for each in through)
        text = f"{first} is **not named** in the requirements of {then}{further}."
        return Statement(text, [source(each, "prerequisites") for each in through])
    the_rest = [code for code in course.requires if code != other]
    return Statement(
        {
            "no": f"{then} **requires** {first}.",
            "yes": f"{first} counts towards {then}, but it is **not the only way in**.",
            "unknown": f"{first} is **named** in the requirements of {then}.",
        }[rules.evaluate(course.requirement, the_rest, the_rest).eligible]
    )


def _units_of(course: Course) -> list[Statement]:
    if not course.units:
        return []
    title = f" ({escape(course.title)})" if course.title else ""
    text = f"{escape(course.code)} is **{escape(in_units(course.units))}**{title}."
    return [Statement(text, [source(course, "units")])]


def _about(course: Course, most: int = 600) -> list[Statement]:
    if not course.title and not course.description:
        return []
    parts = [f"**{escape(str(course))}**" + (f", {escape(in_units(course.units))}." if course.units else ".")]
    parts += [sentence(brief(course.description, most))] if course.description else []
    agreeing = [row for row in course.rows if row.title == course.title and row.link != course.link]
    sources = [source(course), *(cite(row, str(row), str(row)) for row in agreeing[:2])]
    return [Statement(" ".join(parts), sources), *prerequisites_of(course)]


SAY = {"all": _about, "units": _units_of, "prerequisites": prerequisites_of}


def _card(course: Course, described: bool) -> Json:
    fields = stated(course, "department", "prerequisites", "corequisites")
    subtitle = course.units and in_units(course.units)
    text = "" if described else brief(course.description, 400)
    return record_card("Course", str(course), fields, course.link, subtitle=subtitle, text=text)


def _table(title: str, courses: list[Course]) -> Json:
    rows = [[course.code, course.title, course.units, course.prerequisites] for course in courses]
    columns = ["Course", "Title", "Units", "Prerequisites"]
    return {"type": "table", "title": title, "columns": columns, "rows": rows}


def _look_up(arguments: LookUpArguments) -> Finding | None:
    catalog = Facts()[Catalog]
    courses = catalog.find(arguments.course)
    statements = [statement for course in courses for statement in SAY[arguments.detail](course)]
    if not statements:
        return None
    if arguments.needs and len(courses) == 1 and courses[0].prerequisites_known:
        statements.insert(0, _whether_needed(courses[0], normalise_code(arguments.needs), catalog))
    cards = [_card(course, described=arguments.detail == "all") for course in courses]
    return found({"courses": list(map(details, courses))}, statements, cards)


def _compare(arguments: CompareArguments) -> Finding | None:
    courses = Facts()[Catalog].find(*arguments.courses)
    if arguments.detail == "all":
        each = [_about(course, 160) for course in courses]
    else:
        each = [SAY[arguments.detail](course) for course in courses]
    if len(courses) < len(set(arguments.courses)) or not all(each):
        return None
    statements = [statement for statements in each for statement in statements]
    data: Json = {"courses": list(map(details, courses))}
    if arguments.detail != "prerequisites" and all(re.fullmatch(r"\d+(\.\d+)?", c.units) for c in courses):
        data["total_units"] = sum(float(course.units) for course in courses)
        statements.append(Statement(f"{_heaviest(courses)} Together they are {data['total_units']:g} units."))
    if arguments.detail != "units" and (relation := _relation(courses)):
        statements.append(Statement(escape(relation)))
    return found(data, statements, [_table("Side by side", courses)])


def _heaviest(courses: list[Course]) -> str:
    most = max(float(course.units) for course in courses)
    heaviest = [escape(course.code) for course in courses if float(course.units) == most]
    if len(heaviest) == len(courses):
        return "They have the same number of units."
    verb = "has" if len(heaviest) == 1 else "have"
    return f"{listed(heaviest)} {verb} {'more' if len(courses) == 2 else 'the most'} units."


def _relation(courses: list[Course]) -> str:
    sentences = [
        f"{first.code} is named in the requirements of {second.code}."
        for first, second in permutations(courses, 2)
        if first.code in second.requires
    ]
    if shared := set.intersection(*(set(course.requires) for course in courses)):
        everyone = "Both" if len(courses) == 2 else "All"
        sentences.append(f"{everyone} name {listed(sorted(shared, key=in_order))}.")
    return " ".join(sentences)


LOOK_UP = LookUp(
    "look_up_course",
    "A course's title, units, description and prerequisites, in the catalog's words.",
    LookUpArguments,
    _look_up,
    model=Course,
    activity=gettext_noop("Looking up the course"),
    search_for="course",
)
COMPARE = LookUp(
    "compare_courses",
    "Several courses side by side: units and their total, prerequisites, and which leads to which.",
    CompareArguments,
    _compare,
    model=Course,
    activity=gettext_noop("Comparing courses"),
    search_for="courses",
)
