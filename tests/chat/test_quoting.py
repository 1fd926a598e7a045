import pytest

from chat.quoting import quote_answer, quote_for
from chat.standards.standard import standards
from corpus.search import search

FILLER = "The office supports the campus community in many ways throughout the academic year. " * 6


def quoted(question):
    return quote_answer(search(question))


def test_the_answering_sentence_is_quoted_without_the_rest_of_the_page(add_page):
    add_page(
        f"# Registrar\n\n## About\n\n{FILLER}\n\n## Transcripts\n\n"
        f"An official transcript costs $12.\n\n## History\n\n{FILLER}"
    )
    answer = quoted("How much does an official transcript cost?")
    assert answer.status == "answered"
    assert answer.quotes[0].markdown.startswith("**Transcripts**\n\nAn official transcript costs $12.")
    assert len(answer.quotes[0].markdown) < 400


def test_a_passage_on_a_neighbouring_subject_is_no_sure_answer(add_page):
    question = standards()["transcript-cost"]
    fee = "costs $12 per copy, and the fee is paid online when you order it."
    add_page(
        f"# Official records\n\n## Fees\n\nAn official replacement diploma {fee}", "https://example.edu/a"
    )
    assert quote_for(question).status != "answered"
    add_page(f"# Official records\n\n## Fees\n\nAn official transcript {fee}", "https://example.edu/b")
    answer = quote_for(question)
    assert (answer.status, answer.quotes[0].hit.url) == ("answered", "https://example.edu/b")


def test_a_question_that_opens_a_line_heads_its_answer(add_page):
    rules = " ".join(
        f"Rule {letter} of the dock is posted on the board by the gate." for letter in "BCDEFGHJKLMN"
    )
    add_page(f"# Boathouse\n\nCan I rent a canoe?\n\n{rules}\n\nThe charge is $14 an hour.")
    markdown = quoted("How much is it to rent a canoe?").quotes[0].markdown
    assert markdown.startswith("**Can I rent a canoe?**") and "$14" in markdown


def test_text_above_a_chunks_last_heading_keeps_its_own(add_page):
    rows = "\n".join(f"| Laboratory course {n} | ${n + 10} |" for n in range(80))
    add_page(
        f"# Fees\n\n## Fees for 2019-20\n\n| Course | Fee |\n|---|---|\n{rows}\n\n"
        f"{'Each is billed with tuition. ' * 9}\n\nA kiln firing costs $7.\n\n## Refunds\n\nThere are none."
    )
    quote = quoted("How much is a kiln firing?").quotes[0]
    assert "$7" in quote.markdown and quote.scope.period.label == "2019–20"


def test_a_row_is_quoted_under_its_header(add_page):
    rows = [f"| Laboratory course {n} | ${n + 10} |" for n in range(70)]
    rows[40] = "| Ceramics studio | $95 |"
    add_page("# Course fees\n\n| Course | Fee |\n|---|---|\n" + "\n".join(rows))
    markdown = quoted("What is the fee for the ceramics studio?").quotes[0].markdown
    assert "| Course | Fee |\n|---|---|\n| " in markdown
    assert "| Ceramics studio | $95 |" in markdown
    assert markdown.count("\n") < 20


@pytest.mark.parametrize(
    "question",
    [
        "How much is valet parking?",
        "How much is a parking permit in 2041?",
        "How much is a parking permit at Northfield?",
    ],
)
def test_a_near_miss_is_not_claimed_as_an_answer(add_page, question):
    add_page("# Parking\n\nA parking permit is $180 in 2026.")
    assert quoted(question).status != "answered"


def test_a_past_years_fee_is_an_answer_only_for_that_year(add_page):
    add_page("# Parking\n\n## Parking permit in 2011\n\nA parking permit costs $180.")
    assert quoted("How much is a parking permit?").status == "unsure"
    assert quoted("How much was a parking permit in 2011?").status == "answered"


def test_without_the_reranker_the_answer_is_quoted_but_not_claimed(add_page, monkeypatch, tmp_path):
    add_page("# Transcripts\n\nAn official transcript costs $12.")
    assert quoted("How much does an official transcript cost?").status == "answered"
    monkeypatch.setattr("corpus.localmodels.RERANKER", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    answer = quoted("How much does an official transcript cost?")
    assert answer.status == "unsure" and "$12" in answer.quotes[0].markdown


def test_a_page_that_gives_the_same_figure_is_cited_too(add_page):
    add_page("# Transcripts\n\nAn official transcript costs $12.")
    add_page("# Fees\n\nThe fee for each official transcript is $12.00.", "https://www.example.edu/fees")
    add_page("# Lockers\n\nA locker is $12.", "https://www.example.edu/lockers")
    (quote,) = quoted("How much does an official transcript cost?").quotes
    assert {hit.title for hit in (quote.hit, *quote.agreeing)} == {"Transcripts", "Fees"}


@pytest.mark.parametrize("label", ["**Other documents**", "1).", "Bring these:", "## Other documents"])
def test_a_quote_does_not_end_in_a_label(add_page, label):
    add_page(f"# Transcripts\n\nAn official transcript costs $12.\n\n{label}")
    assert quoted("How much does an official transcript cost?").quotes[0].markdown.endswith("costs $12.")


def test_an_empty_corpus_has_no_answer(db):
    assert quoted("Where is the gym?").status == "no_answer"


def test_a_price_is_not_answered_by_a_passage_without_one(add_page):
    add_page("# Cap and gown\n\nBuy your cap and gown at the bookstore.")
    assert quoted("Where do I buy a cap and gown?").status == "answered"
    assert quoted("How much is a cap and gown?").status != "answered"


def test_a_fee_that_began_in_a_past_term_still_holds(add_page):
    add_page("# Graduation fee\n\nFrom fall 2015, the graduation fee is $125.")
    answer = quoted("How much is the graduation fee?")
    assert (answer.status, answer.quotes[0].scope.period) == ("answered", None)


def test_a_fall_term_is_not_answered_from_the_academic_year_before(add_page):
    add_page("# Move-in\n\n## Move-in 2031-2032\n\nFall move-in is on August 16.")
    assert quoted("When is move-in for fall 2031?").status == "answered"
    assert quoted("When is move-in for fall 2032?").status != "answered"
