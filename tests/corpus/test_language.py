from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.language import facts
from corpus.language.amounts import prices
from corpus.language.contacts import emails, phones
from corpus.language.courses import find_codes
from corpus.language.detection import detect
from corpus.language.facts import Fact
from corpus.language.periods import periods_in
from corpus.language.semesters import academic_years, find_term, find_terms, normalise_term
from corpus.language.spanish import in_english
from corpus.language.times import read_times
from corpus.language.words import TERMS, terms


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("FALL Semester, 2026", "Fall 2026"),
        ("2027_Spring", "Spring 2027"),
        ("Autumn ’26", "Fall 2026"),
        ("Spring 2025–26", "Spring 2026"),
        ("2025-2026 Fall", "Fall 2025"),
        ("December 12, 2025 Spring 2026 begins", "Spring 2026"),
        ("Fall 30 units", ""),
    ],
)
def test_a_printed_term_is_read(text, term):
    assert find_term(text) == term


def test_terms_are_read_as_students_and_registrars_write_them():
    said = "fa26, next semester or this spring"
    assert [str(term) for _, term in find_terms(said)] == ["Fall 2026", "next semester", "Spring"]
    assert [normalise_term(term) for term in ("22/FA", "Winter 2025-26")] == ["Fall 2022", "Winter 2025-26"]
    assert academic_years("2025–26, 2019-2024 and 2026/2027") == [2025, 2026]


def test_each_kind_of_fact_is_read_from_running_text():
    text = "CS2400 (ROOM 101) costs $1,200.50-1,500, 11–1pm. Call (909) 869-3000 x12 or Help@Example.edu."
    assert find_codes(text) == ["CS 2400"]
    assert prices(text) == [Decimal("1200.50"), 1500]
    assert [time.minutes for time in read_times(text)] == [[{11 * 60}, {13 * 60}]]
    assert (phones(text), emails(text)) == (["(909) 869-3000 x12"], ["help@example.edu"])
    assert Fact.PHONE | Fact.EMAIL | Fact.MONEY | Fact.TIME in facts.held(text)


def test_a_passage_is_matched_by_the_kinds_that_were_asked_for():
    asked = facts.asked("How much is it, and when is it due?")
    assert asked == Fact.MONEY | Fact.DATE | Fact.TIME
    assert [facts.match(asked, facts.held(text)) for text in ("$5 by May 1", "Pay $5", "Soon")] == [1, 1, 0]


def test_spanish_keeps_names_and_takes_cognates_that_are_known():
    english = in_english("¿Dónde está la meditación de Olivos?", {"meditation"}.__contains__)
    assert english == "where is the meditation of Olivos?"


@pytest.mark.parametrize("message", ["registrar", "cafeteria", "final grade decision", "principal salary"])
def test_english_words_that_are_also_spanish_are_english(message):
    assert detect(message) == "en"


@pytest.mark.parametrize(
    ("question", "passage", "unanswered"),
    [
        ("how many lockers are there", "The gym has 3 courts.", True),
        ("how many lockers are there", "The gym has 40 lockers.", False),
        ("how many credits is full time", "Full time is 12 units.", False),
        ("how many can i borrow", "The limit is five.", False),
        ("how long does a refund take", "Refunds go to your bank, less $5.", True),
        ("how long does a refund take", "Allow two weeks.", False),
    ],
)
def test_a_count_or_a_duration_must_be_of_what_was_asked(question, passage, unanswered):
    assert facts.is_left_unanswered(question, passage) == unanswered


@given(st.text() | st.text("aes -'é\u0301\n2\xa0"))
def test_a_querys_terms_are_those_that_the_index_makes(text):
    assert terms(text) == TERMS.analyze(text)


def test_a_term_with_a_short_year_is_read_however_far_from_a_full_one():
    text = f"Spring 2026 is full. {'More words follow here. ' * 10} Apply for Fall ’26."
    assert [period.label for period in periods_in(text)] == ["Spring 2026", "Fall 2026"]
