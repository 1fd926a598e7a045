"""Answers come from the right office, for the right student, for now."""

import pytest

from chat.answering import trial
from corpus.search import ranking
from tests import made_up_campus
from tests.made_up_campus import LAST_YEAR, THIS_YEAR

# The question, what its answer must say, and what it must not.
TRAPS = [
    ("required vaccines", "hepatitis B", "typhoid"),
    ("can i double major", "150 units", "chair"),
    ("how much is tuition", "$4,120", "$3,870"),
    ("how much is a parking permit", "$164", "$120"),
    ("when is the fafsa deadline", "March 3", "April 9"),
    ("what is the late payment fee", "$35", "$410"),
    ("how much is tuition for grad students", "$5,260", "$4,120"),
    (f"how much was tuition in {LAST_YEAR}", "$3,870", "$4,120"),
    ("which vaccines does the voyagers program require", "typhoid", "hepatitis B"),
    ("can i double major in geology", "chair", "150 units"),
]


@pytest.fixture
def campus(transactional_db):
    made_up_campus.load()


def fallen_into():
    firsts = {question: trial(question, []).sources[0]["quote"] for question, _, _ in TRAPS}
    return [asked for asked, right, wrong in TRAPS if right not in firsts[asked] or wrong in firsts[asked]]


def test_no_trap_is_fallen_into_until_the_ranking_is_spoiled(campus, monkeypatch):
    assert fallen_into() == []
    for signal in ("not_owner", "academic", "news", "for_others", "age"):
        monkeypatch.setitem(ranking.WEIGHTS["blend"], signal, 10)
    assert len(fallen_into()) >= 3


def test_a_reply_shows_its_scope_and_sends_the_student_to_the_owner(campus):
    tuition = trial("how much is tuition", [])
    assert (tuition.status, len(tuition.sources)) == ("answered", 1)
    assert tuition.sources[0]["scope"] == f"Bursar · {THIS_YEAR}"
    assert trial("can i double major in geology", []).sources[0]["scope"] == "Department of Geology only"
    assert f"{LAST_YEAR}, which is over" in trial(f"how much was tuition in {LAST_YEAR}", []).text

    unknown = trial("how do i appeal losing my financial aid", [])
    assert unknown.status != "answered"
    assert "Financial Aid" in unknown.text and "(555) 201-7300, aid@larkfield.edu" in unknown.text

    office = trial("where is the registrar and what's their email", [])
    assert office.status == "answered"
    assert "Alder Hall, Room 110" in office.text and "registrar@larkfield.edu" in office.text
