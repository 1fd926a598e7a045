from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from broncobot.pages.diagram import lay_out

CODES = list("ABCDEFG")
pairs = st.lists(st.tuples(st.sampled_from(CODES), st.sampled_from(CODES)), max_size=15, unique=True)


def diagram_of(edges):
    return lay_out(
        {"nodes": [{"id": code} for code in CODES], "edges": [{"from": a, "to": b} for a, b in edges]}
    )


@given(pairs)
def test_arrows_go_down_a_row_at_a_time_and_nothing_overlaps_even_with_cycles(edges):
    diagram = diagram_of(edges)
    placed = {*diagram.boxes, *(box for arrow in diagram.arrows for box in arrow.route)}
    assert all(
        a.depth == b.depth + 1 and a.y < b.y for arrow in diagram.arrows for a, b in pairwise(arrow.route)
    )
    assert all(a.y != b.y or abs(a.x - b.x) > (a.width + b.width) / 2 for a, b in combinations(placed, 2))
    assert all(box.width / 2 < box.x < diagram.width - box.width / 2 for box in placed)


@given(pairs)
def test_every_prerequisite_of_a_chain_without_cycles_is_drawn(edges):
    edges = [(a, b) for a, b in edges if a < b]
    assert [(arrow.route[0].code, arrow.route[-1].code) for arrow in diagram_of(edges).arrows] == edges
