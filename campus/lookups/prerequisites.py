"""What leads to a course, what it leads to, and whether a student may take it."""

from collections.abc import Iterator

from django.utils.translation import gettext_noop
from pydantic import Field

from campus import prerequisites as rules
from campus.models import Course
from corpus.language.courses import normalise_code
from corpus.markup import escape

from .base import LookUp, ToolArguments
from .catalog import Catalog, in_order, subject_of
from .courses import COURSE, details, prerequisites_of, source, title_of
from .findings import Finding, Json, Statement, found
from .indexes import Facts
from .wording import brief, counted, listed, sentence

MOST_NODES = 25
MOST_LISTED, MOST_TRACED = 12, 7


class CourseArguments(ToolArguments):
    course: str = Field(min_length=1, description=COURSE)


class UnlockArguments(CourseArguments):
    completed: list[str] = Field([], max_length=200, description="Codes of the courses the student passed.")


class EligibilityArguments(UnlockArguments):
    enrolled: list[str] = Field([], max_length=50, description="Codes of those taken in the same term.")
    grades: dict[str, str] = Field({}, max_length=200, description="Letter grades by code, where known.")


def _edges(tree: rules.Requirement, to: str, kind: str = "required") -> Iterator[Json]:
    if isinstance(tree, rules.AllOf | rules.AnyOf):
        # "Or consent of the instructor" does not make the courses alternatives to each other.
        choice = isinstance(tree, rules.AnyOf) and sum(bool(rules.courses_in(p)) for p in tree.parts) > 1
        for part in tree.parts:
            yield from _edges(part, to, "either" if choice else kind)
    elif isinstance(tree, rules.Take):
        together = tree.timing != "before" and kind == "required"
        yield {"from": tree.code, "to": to, "kind": "corequisite" if together else kind}


def _needs(tree: rules.Requirement) -> Json:
    """The whole tree, which edges cannot hold."""
    if isinstance(tree, rules.AllOf):
        return {"all": list(map(_needs, tree.parts))}
    if isinstance(tree, rules.AnyOf):
        return {"any": list(map(_needs, tree.parts)), "count": tree.count}
    if isinstance(tree, rules.Take):
        return {"course": tree.code, "note": rules.describe(tree).removeprefix(tree.code).strip(" ()")}
    return {"text": rules.describe(tree)}


def _graph(courses: list[Course], catalog: Catalog, done: frozenset[str] = frozenset()) -> list[Json]:
    """The first course and as many of the others as fit, each with all its prerequisites."""
    codes = {courses[0].code: None}
    edges: list[Json] = []
    needs = {}
    for course in courses:
        leading = list(_edges(course.requirement, course.code))
        grown = codes | dict.fromkeys(edge["from"] for edge in leading)
        if course is courses[0] or (leading and course.code in codes and len(grown) <= MOST_NODES):
            codes, edges = grown, edges + leading
            needs[course.code] = {"needs": _needs(course.requirement)}
    nodes = [
        {"id": code, "label": catalog.titles.get(code, ""), "done": code in done} | needs.get(code, {})
        for code in codes
    ]
    card = {"type": "graph", "title": f"Prerequisites of {courses[0].code}", "nodes": nodes, "edges": edges}
    return [card] if edges else []


def _trace(arguments: CourseArguments) -> Finding | None:
    catalog = Facts()[Catalog]
    courses = catalog.find(arguments.course)
    if not courses or not (statements := prerequisites_of(courses[0])):
        return None
    course, steps = courses[0], catalog.steps_back(courses[0])
    # A chain fans out through other subjects' alternatives, so the course's own subject is told first.
    chain = [each for step in steps[1:] for each in step]
    told = sorted(chain, key=lambda each: subject_of(each.code) != subject_of(course.code))
    told = [each for each in told if each.prerequisites]
    statements += [Statement("Going further back:")] if told else []
    for each in told[:MOST_TRACED]:
        text = f"- **{escape(each.code)}** needs {sentence(brief(each.prerequisites, 260))}"
        statements.append(Statement(text, [source(each, "prerequisites")]))
    if left_out := told[MOST_TRACED:]:
        codes = escape(listed(each.code for each in left_out))
        statements.append(Statement(f"Also in the chain, with prerequisites of their own: {codes}."))
    starts = [each for each in chain if each.prerequisites_known and not each.requires]
    if starts:
        codes = escape(listed(each.code for each in starts[:MOST_LISTED]))
        statements.append(Statement(f"No earlier course is named for {codes}."))
    data = {
        "courses": [details(course)],
        "steps_back": [[each.code for each in step] for step in steps[1:]],
        "starting_points": [each.code for each in starts],
    }
    return found(data, statements, _graph([course, *chain], catalog))


def _unlocks(arguments: UnlockArguments) -> Finding | None:
    catalog = Facts()[Catalog]
    code = next(iter(catalog.named(arguments.course)), normalise_code(arguments.course))
    done = list(dict.fromkeys([*map(normalise_code, arguments.completed), code]))
    opened = {course.code: course for each in done for course in catalog.unlocks.get(each, ())}
    later = [course for course in opened.values() if course.code not in done]
    if not later:
        return None
    ready = {course.code for course in later if rules.evaluate(course.requirement, done).eligible == "yes"}
    subjects = set(map(subject_of, done))
    later.sort(key=lambda c: (subject_of(c.code) not in subjects, c.code not in ready, in_order(c.code)))
    named = f"{listed(done)} are" if done[1:] else f"{catalog.label(code)} is"
    statements = [Statement(f"{escape(named)} named in the requirements of {counted(len(later), 'course')}:")]
    for course in later[:MOST_LISTED]:
        text = f"- {title_of(course)}" + (
            "" if course.code in ready else ", which has other requirements too"
        )
        statements.append(Statement(text, [source(course, "prerequisites")]))
    if rest := later[MOST_LISTED:]:
        statements.append(Statement(f"The others are {escape(listed(course.code for course in rest))}."))
    return found({"course": code, "count": len(later), "unlocks": [c.code for c in later]}, statements)


def _eligibility(arguments: EligibilityArguments) -> Finding | None:
    catalog = Facts()[Catalog]
    courses = catalog.find(arguments.course)
    if len(courses) != 1 or not (quoted := prerequisites_of(courses[0])):
        return None

    def codes(names: list[str]) -> list[str]:
        matches = [(catalog.named(name), normalise_code(name)) for name in names]
        return [known[0] if len(known) == 1 else given for known, given in matches]

    course, completed = courses[0], codes(arguments.completed)
    verdict = rules.evaluate(course.requirement, completed, codes(arguments.enrolled), arguments.grades)
    assumed = [f"{take.min_grade} or better in {take.code}" for take in verdict.assumed]
    opening = {
        "yes": "**Yes**, that meets the listed prerequisites for {}.",
        "no": "**Not yet.** For {} you still need:",
        "unknown": "**I can't tell from your courses alone.** For {} you still need, or should check:",
    }[verdict.eligible].format(escape(catalog.label(course.code)))
    statements = [Statement(opening), *(Statement(f"- {escape(need)}") for need in verdict.missing)]
    statements += [Statement(f"This assumes a grade of {escape(listed(assumed))}.")] if assumed else []
    data = {"eligible": verdict.eligible, "missing": verdict.missing, "assumed": assumed}
    cards = _graph([course], catalog, frozenset(completed))
    return found(data | {"courses": [details(course)]}, statements + quoted, cards)


TRACE = LookUp(
    "trace_prerequisites",
    "The whole chain of prerequisites behind a course, back to the courses that need none.",
    CourseArguments,
    _trace,
    model=Course,
    activity=gettext_noop("Tracing prerequisites"),
    search_for="prerequisites",
)
UNLOCKS = LookUp(
    "course_unlocks",
    "The courses that name a course among their prerequisites, or any of those `completed`.",
    UnlockArguments,
    _unlocks,
    model=Course,
    activity=gettext_noop("Seeing what it leads to"),
    search_for="is a prerequisite for",
)
ELIGIBILITY = LookUp(
    "check_eligibility",
    "Whether a student's courses meet a course's prerequisites: `yes`, `no`, or `unknown` where it depends "
    "on something else or the catalog is unclear. `missing` lists what is still needed.",
    EligibilityArguments,
    _eligibility,
    model=Course,
    activity=gettext_noop("Checking prerequisites"),
    search_for="prerequisites",
    otherwise={"eligible": "unknown", "missing": []},
)
