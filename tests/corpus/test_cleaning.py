import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.boilerplate import Boilerplate
from corpus.chunking import split
from corpus.cleaning import clean
from corpus.headers import with_true_headers
from corpus.page import Page

RULE, EMPTY = "| --- | --- |", "|  |  |"
DATES = ["| May 1 | Deposit due |", "| July 5 | Last day to cancel |"]


def cleaned(*lines):
    return clean(Page("\n".join(lines)), Boilerplate()).text


@pytest.mark.parametrize("header", ["| **Date** | **Action** |", "| Date | Action |"])
def test_the_row_that_names_the_columns_replaces_an_empty_header(header):
    assert cleaned(EMPTY, RULE, header, *DATES).split("\n") == [header, RULE, *DATES]


def test_every_chunk_of_a_table_has_its_title_and_header():
    text = cleaned(EMPTY, RULE, "| **New students, 2030** | |", "| **Date** | **Action** |", *DATES * 40)
    firsts = [piece.text.split("\n")[0] for piece in split(text)]
    assert firsts == ["| New students, 2030: **Date** | **Action** |"] * 4


def test_a_row_of_data_is_not_repeated_as_the_header():
    rows = ["| No permit | $75.00 |", "| Fire road | $160.00 |"]
    assert cleaned(rows[0], RULE, rows[1]).split("\n") == [EMPTY, RULE, *rows]


@pytest.mark.parametrize(
    "table",
    [
        [EMPTY, RULE, *DATES],
        [EMPTY, RULE, "| Director: | Ada Byron |", "| Award: | $70,000 |"],
        [EMPTY, RULE, "| **Ada** | **Chair** |", "| **Bo** | **Clerk** |"],
        [EMPTY, RULE, "| Monday | Closed |", "| Tuesday | Open |"],
        ["| Loan | $1,000 | $2,000 |", "| --- | --- | --- |", "| Monthly | $50 | $100 |"],
    ],
)
def test_a_table_that_is_right_is_left_alone(table):
    assert cleaned(*table).split("\n") == table


@given(st.lists(st.lists(st.sampled_from(["a", "**b**", "1", "$2", ""]), min_size=1, max_size=3), max_size=6))
def test_mending_a_header_loses_no_cell(rows):
    lines = [EMPTY, RULE, *(f"| {' | '.join(row)} |" for row in rows)]
    before, after = "".join(lines), "".join(with_true_headers(lines))
    assert [after.count(cell) for cell in "ab12"] == [before.count(cell) for cell in "ab12"]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("**Code 0011****44**", "**Code 001144**"),
        ("**$****27****,546** by **March 2****nd****.**", "**$27,546** by **March 2nd.**"),
        ("**f****inancial****aid** is financial", "**financial aid** is financial"),
        ("**Fall****2030**", "**Fall 2030**"),
        ("Card 12****34", "Card 12****34"),
    ],
)
def test_touching_runs_of_bold_read_as_they_are_seen(written, read):
    assert cleaned(written) == read


@pytest.mark.parametrize(
    "unseen",
    [
        "<!-- It was\n\n$99 -->",
        "~~$99~~",
        "<del>$99</del>",
        '<div style="display: none"><div>a</div>$99</div>',
        "<span hidden>$99</span>",
        "{% comment %}$99{% endcomment %}",
        "\n[//]: # (It was $99)\n",
        "\n[comment]: <> ($99)\n",
    ],
)
def test_markdown_loses_what_its_page_does_not_show(unseen):
    assert cleaned(f"---\nnote: $99\n---\nA pass is {unseen} $55.").split() == ["A", "pass", "is", "$55."]


@pytest.mark.parametrize(
    "text",
    [
        "Type `<!-- a -->` here",
        "```\n<!-- a -->\n```",
        "<!-- page 2 -->\nA",
        "About ~5 or ~6",
        "Give <s> a try",
    ],
)
def test_markdown_keeps_what_only_looks_unseen(text):
    assert cleaned(text) == text


def test_a_raised_mark_and_a_masked_address_in_markdown():
    masked = "[[email protected]](/cdn-cgi/l/email-protection#016041632f646574)"
    assert cleaned(f"$250<sup>1</sup> from {masked}") == "$250¹ from a@b.edu"


@given(st.text("ab <!->~`/s\n"))
def test_a_comment_on_its_own_lines_is_never_kept(after):
    assert "secret" not in cleaned("<!-- secret -->", after)
