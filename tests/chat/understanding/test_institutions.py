import pytest

from chat.understanding.institutions import asked_about

OWN = ["Otter State University", "Yale of the North"]


@pytest.mark.parametrize(
    ("message", "school"),
    [
        ("purdue admissions phone number", "purdue"),
        ("how do i add a class at riverbend community college", "riverbend community college"),
        ("When does Heron State start?", "heron state"),
        ("is the university of oslo expensive", "university of oslo"),
    ],
)
def test_another_school_is_found_however_it_is_named(message, school):
    assert asked_about(message, OWN) == {school}


@pytest.mark.parametrize(
    "message",
    [
        "How much is tuition at Otter State?",
        "Who is the dean of the College of Science?",
        "Where is the Honors College?",
        "how do i pay for college",
        "can I take summer classes at a community college",
        "Do my credits from Purdue transfer?",
    ],
)
def test_this_school_its_parts_and_moving_between_schools_are_not(message):
    assert not asked_about(message, OWN)
