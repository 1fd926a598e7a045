import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.spanned import with_spanned_cells

HEAD = ["| Term | Units | Tuition | Fees |", "| --- | --- | --- | --- |", "| **Fall** | 0-6 | $900 | $80 |"]


def test_a_row_under_a_spanning_cell_is_stored_with_it(add_page):
    page = add_page("\n".join(["# Tuition", "", *HEAD, "| 7-11 | $1,500 | $80 |", "| 12+ | $2,000 | $80 |"]))
    assert page.text.endswith("| **Fall** | 7-11 | $1,500 | $80 |\n| **Fall** | 12+ | $2,000 | $80 |")


@pytest.mark.parametrize("row", ["| Summer | 3 | $400 |", "| Fees may change |", "| Summer | closed |"])
def test_a_row_that_ends_early_is_left_alone(row):
    assert list(with_spanned_cells([*HEAD, row])) == [*HEAD, row]


@given(st.lists(st.lists(st.sampled_from(["a", "1", "$2", "---", "", "\\"]), max_size=5).map("|".join)))
def test_no_line_or_cell_is_lost(rows):
    lines = [*HEAD, *(f"|{row}|" for row in rows)]
    assert all(new.endswith(old) for new, old in zip(with_spanned_cells(lines), lines, strict=True))
