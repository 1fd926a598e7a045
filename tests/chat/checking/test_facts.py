from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.checking.facts import unsupported

TODAY = date(2026, 2, 10)
FEES = "| Permit | Cost ($) | Spaces |\n|---|---|---|\n| Student | 231 | 900 |"
# A source, a sentence that it supports, and one that it does not.
CASES = [
    ("Due Mar. 2, 2026", "It is due March 2nd.", "It is due March 3rd."),
    ("Due 3/2/26", "Vence el 2 de marzo de 2026.", "Vence el 2 de marzo de 2027."),
    ("Date: 2026-03-02", "It is on Monday, March 2.", "It is on Tuesday, March 2."),
    ("Due 02-Mar-26", "Due on the second of March.", "Due on the third of March."),
    ("# Spring 2027\nDrop by March 2", "Drop by March 2, 2027.", "Drop by March 2, 2026."),
    ("Drop by March 2", "Drop by March 2, 2026.", "Drop by March 2, 2024."),
    ("Commencement: May 15-17, 2026", "From May 15 to May 17, 2026.", "It runs May 15–18."),
    ("Dec. 15 - Jan. 5, 2026", "It starts December 15, 2025.", "It starts December 15, 2026."),
    ("Del 15 al 17 de mayo", "May 15 through 17.", "May 14 through 17."),
    ("## March\n| 2 | Last day to drop |", "Drop by March 2.", "Drop by April 2."),
    ("| Event | 2027 |\n|---|---|\n| Fair | Oct 4 |", "On 10/4/2027.", "On 10/4/2026."),
    ("Fall 2025 and Spring 2026", "For fall 2025.", "For fall 2026."),
    ("The 2025-2026 FAFSA", "File the 2025–26 FAFSA.", "File the 2026-27 FAFSA."),
    ("Decisions go out in March", "You will hear in March.", "You will hear in April."),
    ("Open M-F", "It is open on Wednesday.", "It is open on Saturday."),
    ("Open 9-11am", "From 9:00 a.m. to 11 AM.", "From 9 p.m. to 11 AM."),
    ("Open 11-1pm", "It opens at 11am.", "It opens at 11pm."),
    ("Open 8-5", "Open 8 a.m. to 5 p.m.", "Open 8 a.m. to 6 p.m."),
    ("Closes at 12:00 PM", "It closes at noon.", "It closes at midnight."),
    ("Start: 17:30", "A las 5:30 de la tarde.", "It starts at 8:00 am."),
    ("The fee is $1,200.00", "It costs 1200 dollars.", "It costs $120."),
    ("The fee is $1,200", "Cuesta 1.200 dólares.", "It costs $1,200.50."),
    ("A gift of $1.5 million", "It was $1,500,000.", "It was $1.5 billion."),
    ("Copies are $0.10", "They cost ten cents.", "They cost $10."),
    ("Meals are $10-15", "From $10 to $15.", "From $10 to $16."),
    (FEES, "A permit is $231.", "A permit is $900."),
    ("Amount: 7395\nCount: 12", "Up to $7,395.", "Up to $12."),
    ("A refund of 75% within 20 days", "You get seventy-five percent.", "You get 20%."),
    ("Call (909) 555-0142", "Call 909.555.0142 or ext. 0142.", "Call 909-555-0143."),
    ("Call 1-800-4-FED-AID", "Call 800-433-3243.", "Call 888-433-3243."),
    ("* email addressjdoe@example.edu", "Write to JDoe@example.edu.", "Write to doe@example.edu."),
    ("[Write](mailto:finaid@example.edu)", "Write to finaid@example.edu.", "Write to aid@example.edu."),
    ("help@example.eduPhone: 555-0142", "Write to help@example.edu.", "Write to help@example.com."),
    ("office location8-114", "Building 8, Room 114.", "Building 114, Room 8."),
    ("Bldg. 9, Rm. 101A", "It is in 9-101A.", "It is in room 101B."),
    ("Take CS 1400 or MAT 1140", "Take CS1400.", "Take MAT 1400."),
    ("CS 1400 and 2400", "Take CS 2400.", "Take CS 1400 and 2600."),
    ("| CS | 1400 |", "Take CS 1400.", "Take CS 1400L."),
    ("can i take cs2400", "You can take CS 2400.", "You can take CS 2410."),
    ("Twelve units and a 2.50 GPA", "You need 12 units and a GPA of 2.5.", "You need a GPA of 2.75."),
    ("Take 12 units", "Take 12 units.", "Take 15 units."),
]


@pytest.mark.parametrize(("source", "true", "false"), CASES)
def test_a_fact_is_found_in_any_spelling_and_a_changed_one_is_not(source, true, false):
    assert unsupported(true, [source], TODAY) == []
    assert unsupported(false, [source], TODAY)


def test_each_missing_fact_is_named_once_in_order():
    sentence = "Pay $50 by May 1 in Room 12, or pay $50 online."
    assert unsupported(sentence, ["Go to room 12."], TODAY) == ["$50", "May 1"]


def test_facts_may_come_from_several_supports_and_from_today():
    sentence = "Today is Tuesday, February 10, 2026, and the $50 fee is due May 1."
    assert unsupported(sentence, ["The fee is $50.", "Due May 1."], TODAY) == []


@pytest.mark.parametrize(
    "sentence",
    [
        "You may 'drop' it [1].",
        "2. Open the portal.",
        "It is staffed 24/7.",
        "In danger, call 911.",
        "Add 1/2 cup.",
    ],
)
def test_a_sentence_without_facts_needs_no_support(sentence):
    assert unsupported(sentence, [], TODAY) == []


DATES = st.dates(date(2000, 1, 1), date(2060, 1, 1))
DATE_FORMATS = st.sampled_from(["%B %d, %Y", "%b. %d %Y", "%m/%d/%y", "%Y-%m-%d", "%A, %d %B %Y"])
TIMES = st.builds(time, st.integers(0, 23), st.sampled_from([0, 15, 59]))


@given(DATES, DATES, DATE_FORMATS, DATE_FORMATS)
def test_a_date_supports_itself_and_no_other(given_date, said, one_way, another):
    missing = unsupported(f"Due {said:{one_way}}.", [f"Due {given_date:{another}}."], TODAY)
    assert bool(missing) == (said not in (given_date, TODAY))
    assert not unsupported(f"Due {said:{one_way}}.", [f"Due {said:{another}}."], TODAY)


@given(TIMES, TIMES)
def test_a_time_supports_itself_and_no_other(given_time, said):
    missing = unsupported(f"At {said:%I:%M %p}.", [f"At {given_time:%I:%M%p}"], TODAY)
    assert bool(missing) == (said != given_time)


PIECES = (
    "$ % - / : . , @ | 0 1 12 31 2026 ٣ ² May mar pm a Room CS fall Mon de ( ) \n \0 İ ſ \\ud800 hundred k"
)


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", " "]), max_size=30).map("".join) | st.text())
def test_any_text_supports_itself(text):
    assert unsupported(text, [text], TODAY) == []


@pytest.mark.parametrize(
    ("sentence", "missing"),
    [
        ("Yes, it is still $200.", ["$200"]),
        ("It is $231 now, not $200.", []),
        ("Your $200 is not enough.", []),
        ("CS 2400 needs no permit.", []),
        ("It is $231 or $199.", ["$199"]),
    ],
)
def test_a_students_own_figure_is_not_confirmed_by_their_saying_it(sentence, missing):
    said = ["Is a permit still $200? I take CS 2400."]
    assert unsupported(sentence, ["A permit is $231."], TODAY, said) == missing


def test_free_is_a_price():
    assert unsupported("Parking is free for all students.", ["A permit is $231."], TODAY) == ["free"]
    assert not unsupported("Tutoring is free.", ["Tutoring is offered at no cost."], TODAY)
    assert not unsupported("It isn't free, so feel free to call toll-free.", [], TODAY)
