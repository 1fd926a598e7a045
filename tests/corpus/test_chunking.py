from hypothesis import given
from hypothesis import strategies as st

from corpus.chunking import CHUNK_CHARS, OVERLAP_CHARS, SMALL_SECTION_CHARS, split
from corpus.markup import LINK, plain, split_sentences, tidy

words = st.text("abcdefg", min_size=1, max_size=12)
links = words.map(lambda word: f"[see {word}. Now](https://example.edu/{word})")
sentences = st.lists(words | links, min_size=1, max_size=60).map(lambda parts: f"The {' '.join(parts)}.")
paragraphs = st.lists(sentences, min_size=1, max_size=6).map(" ".join)
headings = st.tuples(st.integers(1, 4), words).map(lambda pair: f"{'#' * pair[0]} {pair[1]}")
tables = st.lists(st.tuples(words, words), min_size=1, max_size=90).map(
    lambda rows: "| Name | Fee |\n|---|---|\n" + "\n".join(f"| {a} | {b} |" for a, b in rows)
)
pages = st.lists(paragraphs | headings | tables, min_size=1, max_size=10).map("\n\n".join)


@given(pages)
def test_chunks_without_their_overlap_are_the_whole_page(page):
    assert " ".join(piece.text[piece.overlap :] for piece in split(page)).split() == page.split()


@given(st.text().map(tidy))
def test_any_text_keeps_every_character(text):
    kept = "".join(piece.text[piece.overlap :] for piece in split(text))
    assert "".join(kept.split()) == "".join(text.split())


@given(pages)
def test_no_chunk_is_much_over_the_size(page):
    assert all(len(plain(piece.text)) <= CHUNK_CHARS + SMALL_SECTION_CHARS for piece in split(page))


@given(pages)
def test_a_link_is_never_cut(page):
    assert all("](" not in LINK.sub("", piece.text) for piece in split(page))


@given(tables)
def test_a_table_splits_between_rows_and_repeats_its_header(table):
    for piece in split(table):
        assert piece.text.startswith("| Name | Fee |\n|---|---|\n| ")
        assert set(piece.text.split("\n")) <= set(table.split("\n"))


def test_a_long_section_overlaps_its_chunks():
    first, second, *_ = split(
        " ".join(f"Rule number {n} applies to every enrolled student." for n in range(60))
    )
    assert OVERLAP_CHARS / 3 < second.overlap <= 1.5 * OVERLAP_CHARS
    assert first.text.endswith(second.text[: second.overlap])


def test_chunks_follow_sections_and_carry_the_heading_path():
    body = "Words fill this section. " * 20
    pieces = split(f"# Housing\n\n## Costs\n\n### Suites\n\n{body}\n\n## Mail\n\n{body}")
    assert [piece.section for piece in pieces] == ["Housing > Costs > Suites", "Housing > Mail"]


def test_tiny_sections_are_joined():
    assert len(split("# Ada\n\n## Phone\n\n555-0100\n\n## Office\n\nRoom 4")) == 1


def test_a_chunk_stays_on_one_page_of_a_pdf():
    pieces = split("<!-- page 1 -->\nFirst.\n<!-- page 2 -->\nSecond.")
    assert [(piece.page, piece.text) for piece in pieces] == [(1, "First."), (2, "Second.")]


def test_a_comment_in_code_is_not_a_heading():
    assert split("# Setup\n\n```\n# comment\nrun\n```")[0].section == "Setup"


def test_sentences_do_not_end_at_titles_or_initials():
    assert split_sentences("Ask Dr. J. Lee. She knows.") == ["Ask Dr. J. Lee.", "She knows."]
