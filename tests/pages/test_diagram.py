from hypothesis import given
from hypothesis import strategies as st

from broncobot.pages.diagram import KINDS, lay_out

CODES = list("ABCDEFG")
codes = st.sampled_from(CODES)


def diagram_of(edges):
    listed = [{"from": needed, "to": course, "kind": kind} for (needed, course), kind in edges.items()]
    return lay_out({"nodes": [{"id": code} for code in CODES], "edges": listed})


def lines_under(box):
    for branch in box.branches:
        for below in branch.boxes:
            yield (below.code, box.code), branch.kind
            yield from lines_under(below)


@given(st.dictionaries(st.tuples(codes, codes), st.sampled_from(KINDS), max_size=15))
def test_every_prerequisite_is_drawn_once_even_with_cycles(edges):
    drawn = [line for goal in diagram_of(edges).goals for line in lines_under(goal)]
    assert sorted(drawn) == sorted(edges.items())


def test_options_share_a_line_unless_they_have_prerequisites_of_their_own():
    edges = {(code, "G"): "either" for code in "ABCDE"} | {("F", "B"): "required"}
    [goal] = diagram_of(edges).goals
    assert ["".join(box.code for box in branch.boxes) for branch in goal.branches] == ["ACDE", "B"]
