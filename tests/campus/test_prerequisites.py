import pytest
from hypothesis import given
from hypothesis import strategies as st

from campus.models import Course
from campus.prerequisites import Condition, courses_in, describe, evaluate, leaves, parse


def answer(text, *completed, **more):
    return evaluate(parse(text), completed, **more).eligible


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("None", ""),
        ("CS 1 or CS 2; and CS 3.", "(CS 1 or CS 2) and CS 3"),
        ("CS 1 and CS 2, or CS 3", "(CS 1 and CS 2) or CS 3"),
        ("Prerequisites: CS 1, 2, or 3", "CS 1 or CS 2 or CS 3"),
        ("CS 1 and (CS 2 or (CS 3 and CS 4))", "CS 1 and (CS 2 or (CS 3 and CS 4))"),
        ("BIO 1 or BIO 2 and BIO 2L", "BIO 1 or (BIO 2 and BIO 2L)"),
        ("15-112 and 21-127", "15112 and 21127"),
        ("CS 1 and two courses from ART 1, ART 2, and ART 3", "CS 1 and (2 of ART 1, ART 2, ART 3)"),
        ("CS 1. CS 2 is recommended.", "CS 1"),
        ("B- or better in CS 1 or CS 2", "CS 1 (B- or better) or CS 2 (B- or better)"),
        ("CS 1 with a grade of C or higher", "CS 1 (C or better)"),
        ("CS 1; a grade of C or better is required.", "CS 1 (C or better)"),
        ("CS 1. Corequisite: CS 2", "CS 1 and CS 2 (before or at the same time)"),
        ("CS 1 and concurrent enrollment in CS 2", "CS 1 and CS 2 (at the same time)"),
        ("Art major and ART 1, ART 2, or ART 3", "Art major and (ART 1 or ART 2 or ART 3)"),
        ("CS 1; and CS 2 or consent of instructor", "(CS 1 and CS 2) or consent of instructor"),
        ("CS 1 and junior or senior standing", "CS 1 and (junior or senior standing)"),
    ],
)
def test_catalog_wording_is_read(text, reading):
    assert describe(parse(text)) == reading


@pytest.mark.parametrize(
    "text",
    [
        "CS 1 and CS 2 or CS 3",
        "CS 1, CS 2 or CS 3",
        "CS 1 and CS 2, CS 3, or CS 4",
        "CS 1; or CS 2; and CS 3",
        "CS 1, CS 2, or permission of the chair",
        "CS 1/CS 2",
        "CS 1, CS 2,",
        "CS 1 and (CS 2 or",
        "two of the following: CS 1; CS 2; CS 3",
        "CS 1, unless CS 2 was taken",
        "either CS 1, CS 2",
        "CS 1, CS 2 recommended",
        "not CS 1",
    ],
)
def test_ambiguous_text_is_unknown_whatever_was_taken(text):
    transcripts = [[], ["CS 1"], ["CS 2"], ["CS 3"], ["CS 1", "CS 2", "CS 3"]]
    assert {answer(text, *taken) for taken in transcripts} == {"unknown"}


@pytest.mark.parametrize("text", ["CS 1 and", "CS 1. Concurrent", "CS 1; and previous or concurrent"])
def test_text_cut_short_after_a_demand_is_never_a_yes(text):
    assert answer(text, "CS 1") == "unknown"


def test_what_is_missing_is_named():
    verdict = evaluate(parse("CS 1; CS 2 or CS 3; and two of MA 1, MA 2, MA 3"), ["cs1", "MA 2"])
    assert (verdict.eligible, verdict.missing) == ("no", ["CS 2 or CS 3", "MA 1 or MA 3"])


def test_conditions_are_named_and_leave_the_answer_open():
    tree = parse("Nursing major and CS 1; or consent of instructor")
    assert [leaf.kind for leaf in leaves(tree) if isinstance(leaf, Condition)] == ["major", "consent"]
    assert {evaluate(tree, taken).eligible for taken in ([], ["CS 1"])} == {"unknown"}


def test_a_minimum_grade_is_checked_when_given_and_declared_when_assumed():
    text = "C or better in CS 1"
    assert [answer(text, grades={"CS 1": grade}) for grade in ("C", "C-", "P")] == ["yes", "no", "unknown"]
    assert [take.min_grade for take in evaluate(parse(text), ["CS 1"]).assumed] == ["C"]


def test_a_corequisite_is_met_by_enrolling_in_it():
    assert evaluate(parse("", "CS 2"), []).eligible == "unknown"
    assert evaluate(parse("", "CS 2"), [], enrolled=["CS 2"]).eligible == "yes"


def test_a_description_s_prerequisites_and_restrictions_count():
    course = Course(code="CS 9", description="Enrollment is restricted to seniors. Prerequisite(s): CS 1.")
    course.normalise()
    assert [evaluate(course.requirement, taken).eligible for taken in ([], ["CS 1"])] == ["no", "unknown"]


CODES = [f"CS {number}" for number in range(1, 7)]
FORMULAS = st.recursive(
    st.sampled_from(CODES),
    lambda inner: st.tuples(st.sampled_from(["and", "or"]), st.lists(inner, min_size=2, max_size=3)),
    max_leaves=6,
)


def written(formula):
    return formula if isinstance(formula, str) else f"({f' {formula[0]} '.join(map(written, formula[1]))})"


def holds(formula, taken):
    if isinstance(formula, str):
        return formula in taken
    return (all if formula[0] == "and" else any)(holds(part, taken) for part in formula[1])


@given(FORMULAS, st.sets(st.sampled_from(CODES)))
def test_bracketed_text_means_what_its_logic_says(formula, taken):
    assert answer(written(formula), *taken) == ("yes" if holds(formula, taken) else "no")


WORDS = [
    *CODES,
    "and",
    "or",
    ",",
    ";",
    ".",
    "(",
    ")",
    "one of",
    "C or better in",
    "consent",
    "either",
    "\ue000",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=14).map(" ".join))
def test_any_text_gives_a_tree_that_more_courses_never_make_worse(text):
    tree, order = parse(text), ["no", "unknown", "yes"]
    assert order.index(evaluate(tree, []).eligible) <= order.index(evaluate(tree, courses_in(tree)).eligible)
