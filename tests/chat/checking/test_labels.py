import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.checking import claims
from chat.checking.labels import mislabelled

from .test_facts import PIECES

RATES = "| | |\n|---|---|\n| Semester rate (vehicles) | $231.00 |\n| Semester rate (motorcycles) | $92.00 |"
FEES = """# Fall and spring fees
| Student | Fall 2026 | Spring 2027 |
|---|---|---|
| Undergraduate | $3,800 | $3,750 |
| Graduate | $4,600 | $4,550 |"""
HOURS = "## Fall hours\nMon-Thu: 8am-9pm\nFri: 8am-5pm\n## Summer hours\nMon-Thu: 9am-6pm"
STAFF = "Ana Ruiz\nAdvisor\nPhone: 555-210-1111\n\nBo Chen\nAdvisor\nPhone: 555-210-2222"
CONTACTS = "Ana Ruiz\n555-210-1111\nBo Chen\n555-210-2222"
AWARDS = (
    "The fellowship, which the graduate dean grants after a review by three faculty, brings $9,000.\n"
    "Anyone who presents a poster or paper at a national conference abroad may claim back $400."
)
# A source, a sentence with a place for a figure, the right figure, and another that the source holds.
CASES = [
    (RATES, "Parking your car costs {} a semester.", "$231", "$92"),
    (RATES, "It's {} if you ride a motorbike.", "$92", "$231"),
    (RATES, "El permiso para un carro cuesta {} por semestre.", "$231", "$92"),
    (FEES, "Undergrads pay {} this fall.", "$3,800", "$3,750"),
    (FEES, "Undergrads pay {} this fall.", "$3,800", "$4,600"),
    (FEES, "Graduate students pay $4,600 in fall and {} in spring.", "$4,550", "$4,600"),
    ("The fee is $100 in fall and $120 in spring.", "The spring fee is {}.", "$120", "$100"),
    ("Residents pay $50; non-residents pay $90.", "Out-of-state students pay {}.", "$90", "$50"),
    ("Permit: $231\nPermit (replacement): $10", "A permit costs {}.", "$231", "$10"),
    ("| Permit | Cost ($) |\n|---|---|\n| Day | 8 |\n| Week | 30 |", "A week is {}.", "$30", "$8"),
    ("- Last day to add: Sept 3\n- Last day to drop: Sept 17", "Drop it by {}.", "September 17", "9/3"),
    ("Applications open on Oct 1. The deadline is Nov 30.", "They are due {}.", "November 30", "October 1"),
    (HOURS, "On Fridays in the fall it is open {}.", "8 a.m. to 5 p.m.", "8 a.m. to 9 p.m."),
    (HOURS, "In summer it closes at {} on Tuesdays.", "6pm", "9pm"),
    (STAFF, "Call Bo Chen at {}.", "555-210-2222", "555-210-1111"),
    (CONTACTS, "Bo Chen is on {}.", "555-210-2222", "555-210-1111"),
    ("Open 8am to 5pm.", "The office closes at {}.", "5pm", "8am"),
    ("Filing period: October 1 - November 30", "It opens on {}.", "October 1", "November 30"),
    ("Members $30 / guests $45", "Guests pay {}.", "$45", "$30"),
    (AWARDS, "Fellows get {}.", "$9,000", "$400"),
    ("Phone 555-210-1111 Fax 555-210-2222", "The number is {}.", "555-210-1111", "555-210-2222"),
    ("Phone 555-210-1111 Fax 555-210-2222", "Fax it to {}.", "555-210-2222", "555-210-1111"),
    ("On-campus groups: $27\nOff-campus groups: $30", "Groups from off campus pay {}.", "$30", "$27"),
    ("On-campus groups: $27\nOff-campus groups: $30", "Groups on campus pay {}.", "$27", "$30"),
    ("| 9am | 2pm |\n|---|---|\n| Biology | History |", "The history exam is at {}.", "2pm", "9am"),
    ("April 25: 10am-2pm\nMay 19: 8am-5pm", "In May it runs until {}.", "5pm", "2pm"),
    ("Freshmen need a 2.5 GPA, and transfers need a 2.0.", "As a transfer you need a {}.", "2.0", "2.5"),
    (
        "A late payment of tuition is charged $25 after the census. "
        "Any check that your bank returns unpaid is charged $35 and puts a hold on the account.",
        "If the bank returns your check, you owe {}.",
        "$35",
        "$25",
    ),
]


@pytest.mark.parametrize(("source", "sentence", "right", "swapped"), CASES)
def test_a_figure_must_stand_under_its_own_label(source, sentence, right, swapped):
    assert mislabelled(sentence.format(right), [source]) == []
    assert mislabelled(sentence.format(swapped), [source])


def test_a_lone_figure_keeps_its_headings_term():
    assert mislabelled("The fall fee is $120.", ["# Spring 2027\nThe fee is $120."]) == ["$120"]
    assert not mislabelled("Register for spring from Oct 12.", ["# Fall 2026\nRegistration opens: Oct 12"])


def test_the_replys_own_header_and_the_question_say_what_is_meant():
    header = "| Student | Fall | Spring |\n|---|---|---|"
    assert not mislabelled("| Graduate | $4,600 | $4,550 |", [FEES], header)
    assert mislabelled("| Graduate | $4,550 | $4,600 |", [FEES], header) == ["$4,550", "$4,600"]
    assert not mislabelled("It is $231.", [RATES], question="how much is a permit for my car")
    assert mislabelled("It is $92.", [RATES], question="how much is a permit for my car")


def test_a_figure_may_stand_over_its_label():
    source = "March 2\nAid application due\nMay 1\nHousing deposit due"
    assert not mislabelled("The aid application is due March 2.", [source])


@given(st.lists(st.sampled_from([*PIECES.split(" "), " ", " ", "\n| ", "; ", "#"]), max_size=40).map("".join))
def test_any_text_agrees_with_itself(text):
    assert mislabelled(text, [text]) == []


@pytest.mark.parametrize(
    ("sentence", "admits"),
    [
        ("I didn't find the 2027–28 dates yet.", True),
        ("Sorry, but the pages I have don't list a price.", True),
        ("No encontré esa fecha.", True),
        ("I couldn't find it, but most students park on the street.", False),
        ("You don't have to pay.", False),
    ],
)
def test_not_finding_something_is_no_claim(sentence, admits):
    assert claims.admits_not_finding(sentence) is admits


def test_a_pleasantry_says_nothing_of_the_campus():
    assert all(map(claims.is_pleasantry, ["Good news!", "Hope that helps!", "Here is what I found:"]))
    assert not any(map(claims.is_pleasantry, ["Yes!", "No, you can't.", "It is closed.", "It's free."]))
