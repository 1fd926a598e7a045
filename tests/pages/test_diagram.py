import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from broncobot.pages.diagram import lay_out
from campus import store
from campus.lookups.prerequisites import TRACE, CourseArguments
from campus.models import Course, Source

CODES = list("ABCDEFG")


def outline(box):
    name = box.code or box.label
    return {name: list(map(outline, box.parts))} if box.parts else name


@pytest.mark.django_db
def test_the_diagram_is_the_tree_of_the_text():
    courses = {
        "ACC 4221": "C or better in ACC 3110 or ACC 311; and ACC 3210 or ACC 307; and ACC 2070",
        "ACC 3110": "(ACC 2070 and ACC 2080) or consent of instructor",
    }
    store.replace(
        Source.file("courses", "c.csv"), [Course(code=c, prerequisites=p) for c, p in courses.items()]
    )
    [card] = TRACE.find(CourseArguments(course="ACC 4221")).cards
    further = {"ACC 3110": [{"One of": [{"All of": ["ACC 2070", "ACC 2080"]}, "consent of instructor"]}]}
    assert outline(lay_out(card)) == {
        "ACC 4221": [{"One of": [further, "ACC 311"]}, {"One of": ["ACC 3210", "ACC 307"]}, "ACC 2070"]
    }
    page = render_to_string("pages/cards/graph.html", {"card": card})
    assert page.count("One of") == 3 and "(C or better)" in page


@given(st.dictionaries(st.sampled_from(CODES), st.lists(st.sampled_from(CODES), max_size=3)))
def test_a_course_is_opened_up_once_even_with_cycles(needs):
    nodes = [{"id": c, "needs": {"all": [{"course": each} for each in needs.get(c, [])]}} for c in CODES]
    boxes = [lay_out({"nodes": nodes, "edges": []})]
    for box in boxes:
        boxes += box.parts
    opened = [(box.code, [part.code for part in box.parts]) for box in boxes if box.parts]
    assert sorted(opened) == sorted((c, needs[c]) for c in {box.code for box in boxes} if needs.get(c))
