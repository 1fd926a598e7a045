"""Finding courses by topic, subject, level and units."""

from contextlib import suppress

from django.utils.translation import gettext_noop
from pydantic import Field, model_validator

from campus.models import Course
from corpus import localmodels
from corpus.markup import escape
from corpus.models import Origin
from corpus.search import search

from .base import LookUp, ToolArguments
from .catalog import Catalog, Level, in_order, number_of, subject_of
from .courses import details, in_units, source
from .findings import Finding, Statement, found
from .indexes import Facts
from .matching import stems
from .wording import brief, counted, listed, sentence

MOST_FOUND, MOST_LISTED = 6, 40
LEVEL_NAMES = {"lower": "lower-division", "upper": "upper-division", "graduate": "graduate", None: ""}
FOR_BEGINNERS = stems("intro introduction introductory beginning beginner basics fundamentals elementary")
NOT_A_FIRST_CHOICE = stems("laboratory lab seminar topics advanced research")
CANDIDATES = 12
LONGEST_ABBREVIATION = 2  # titles mostly spell out "AI"
SURELY_NEARER = 0.12
NEAR = 0.5  # the similarity of a title that means the topic
NEAR_IF_DESCRIBED = 0.2  # and of one whose description has every word of it


class Arguments(ToolArguments):
    topic: str = Field("", max_length=200, description="Such as `machine learning`. Empty: a whole subject.")
    subject: str = Field("", description="Only codes that begin so, such as `MATH`.")
    level: Level | None = Field(None, description="Lower-division, upper-division or graduate.")
    units: int | None = Field(None, description="Only courses of just so many units.")
    no_prerequisites: bool = Field(False, description="Only courses that the catalog says have none.")

    @model_validator(mode="after")
    def _narrowed(self) -> "Arguments":
        if not (self.topic or self.subject):
            raise ValueError("give a topic or a subject")
        return self

    def allows(self, code: str, catalog: Catalog) -> bool:
        course = catalog.courses.get(code)
        return (
            course is not None
            and self.subject.upper() in ("", subject_of(code))
            and self.level in (None, catalog.level(code))
            and (self.units is None or course.units == str(self.units))
            and not (self.no_prerequisites and (course.prerequisites or not course.prerequisites_known))
        )


def _courses_about(arguments: Arguments, catalog: Catalog) -> tuple[list[str], bool]:
    """By title where titles have the words, or else by meaning; and whether the first surely fits."""
    topic = arguments.topic

    def allowed(code: str) -> bool:
        return arguments.allows(code, catalog)

    asked = stems(topic)

    def distance(code: str) -> tuple[float, int]:
        title = stems(catalog.titles[code])
        penalty = len(catalog.stems[code] - asked) + 2 * len(title & NOT_A_FIRST_CHOICE - asked)
        penalty += ["lower", "upper", "graduate"].index(catalog.level(code))
        return penalty - 3 * bool(asked & FOR_BEGINNERS and title & FOR_BEGINNERS), number_of(code)

    core = " ".join(word for word in topic.split() if not stems(word) & FOR_BEGINNERS)
    titled = sorted(filter(allowed, catalog.holding(core)), key=distance)
    if titled and len(core) > LONGEST_ABBREVIATION:
        return titled, True
    if not catalog.has_pages:  # an extracted course has no page of its own to be found by
        return titled, True
    with suppress(localmodels.ModelUnavailableError):
        described = _described(f"{arguments.subject} {topic}")
        return _nearest(core, {code: text for code, text in described.items() if allowed(code)}, catalog)
    return titled, True


def _described(query: str) -> dict[str, str]:
    """The text of the catalog's own pages that a search finds, by course."""
    hits = search(query, 40, rerank=False).hits
    return {hit.title.partition(":")[0]: hit.text for hit in hits if hit.origin == Origin.CAMPUS}


def _nearest(topic: str, described: dict[str, str], catalog: Catalog) -> tuple[list[str], bool]:
    codes = list(described)[:CANDIDATES]
    if not codes or not stems(topic):
        return [], False
    wanted, *titles = localmodels.embed([topic, *(catalog.titles[code] for code in codes)])
    margins = {
        code: float(wanted @ title) - (NEAR_IF_DESCRIBED if stems(topic) <= stems(described[code]) else NEAR)
        for code, title in zip(codes, titles, strict=True)
    }
    near = sorted((code for code in codes if margins[code] > 0), key=lambda code: -margins[code])
    return near, max(margins.values()) > SURELY_NEARER


def _item(course: Course, described: bool) -> Statement:
    units = f", {escape(in_units(course.units))}" if course.units else ""
    about = f". {sentence(brief(course.description, 220))}" if described and course.description else ""
    return Statement(f"- **{escape(str(course))}**{units}{about}", [source(course)])


def _whole_subject(arguments: Arguments, catalog: Catalog) -> Finding | None:
    codes = sorted((code for code in catalog.courses if arguments.allows(code, catalog)), key=in_order)
    if not codes:
        return None
    what = counted(len(codes), f"{LEVEL_NAMES[arguments.level]} {arguments.subject.upper()} course".strip())
    what += f" of {in_units(str(arguments.units))}" if arguments.units else ""
    what += " with no prerequisites" if arguments.no_prerequisites else ""
    courses, rest = catalog.find(*codes[:MOST_FOUND]), codes[MOST_FOUND:MOST_LISTED]
    statements = [Statement(f"I have {escape(what)} on record:"), *(_item(each, False) for each in courses)]
    if rest:
        statements.append(Statement(f"Then {escape(listed(rest + ['more'] * (len(codes) > MOST_LISTED)))}."))
    return found({"count": len(codes), "courses": list(map(details, courses))}, statements)


def _find(arguments: Arguments) -> Finding | None:
    catalog = Facts()[Catalog]
    if not arguments.topic:
        return _whole_subject(arguments, catalog)
    codes, sure = _courses_about(arguments, catalog)
    if not (courses := catalog.find(*codes[:MOST_FOUND])):
        return None
    statements = [Statement("The closest courses in the catalog:" if courses[1:] else "The closest course:")]
    statements += [_item(course, course is courses[0]) for course in courses]
    return found({"courses": list(map(details, courses))}, statements, sure=sure)


FIND = LookUp(
    "find_courses",
    "Find catalog courses on a topic, the closest first, or list and count those of a subject.",
    Arguments,
    _find,
    model=Course,
    activity=gettext_noop("Searching the catalog"),
    search_for="course",
)
