import pytest

from corpus.boilerplate import line_hash

from .pages import found

PROFILE = """
    # Marisol Okafor, Ph.D.
    Associate Professor
    Geology, College of Science
    ## Email
    MOkafor@example.edu
    ## Phone number
    (555) 010-2233
    ## Office location
    [Building 4 - 210](https://maps.example.edu/4)
    ## Office hours
    M | 1:00 - 2:00 PM
    TH | 9:00 - 10:00 AM
    * [About Me](https://www.example.edu/mokafor)
"""


def test_a_profile_page_gives_every_field():
    assert found("people", PROFILE) == [
        {
            "name": "Marisol Okafor",
            "title": "Associate Professor",
            "department": "Geology, College of Science",
            "email": "mokafor@example.edu",
            "phone": "(555) 010-2233",
            "office": "Building 4 - 210",
            "office_hours": "M 1:00 - 2:00 PM; TH 9:00 - 10:00 AM",
        }
    ]


def test_what_a_template_left_behind_is_not_taken_for_a_fact():
    page = (
        PROFILE.replace("(555) 010-2233", "xxx.xxx.xxxx")
        .replace("Building 4 - 210", "${office}")
        .replace("MOkafor@", "tlindqvist@")
        .replace("TH | 9:00 - 10:00 AM", "")
    )
    other = page.replace("tlindqvist@", "mokafor@")
    stock = frozenset([line_hash("M | 1:00 - 2:00 PM")])
    assert "email" not in found("people", page)[0]
    assert found("people", other, stock_lines=stock)[0].keys() == {"name", "title", "department", "email"}


def test_labels_glued_to_their_values_come_apart_and_a_fax_is_no_phone():
    [person] = found(
        "people",
        """
        # Lecturers
        ### Tomas Lindqvist
        M.S., Lecturer
        * fax555.010.9999
        * phone number or extension555.010.4455
        * office locationBldg. 17, Rm. 26
        * email addresstlindqvist@example.edu
        """,
    )
    assert person == {
        "name": "Tomas Lindqvist",
        "title": "Lecturer",
        "phone": "555.010.4455",
        "office": "Bldg. 17, Rm. 26",
        "email": "tlindqvist@example.edu",
    }


def test_a_title_above_a_name_goes_to_that_name_and_an_assistants_address_stays_the_assistants():
    people = found(
        "people",
        """
        # Staff
        Dean
        ### Okafor, Marisol
        Phone: 555-010-1000
        pnair@example.edu
        Assistant to the Dean
        ### Priya Nair
        pnair@example.edu
        Budget Analyst
        ### Vacant
        budget@example.edu
        Advisor
        ### Wen Zhao
        wzhao@example.edu
        """,
    )
    assert [(p["name"], p["title"], p.get("email")) for p in people] == [
        ("Marisol Okafor", "Dean", None),
        ("Priya Nair", "Assistant to the Dean", "pnair@example.edu"),
        ("Wen Zhao", "Advisor", "wzhao@example.edu"),
    ]


def test_a_table_is_read_by_its_header_and_office_hours_keep_their_term():
    [person] = found(
        "people",
        """
        # Office Hours
        ## Spring 2031
        | EXT | First name | Last name | Office Hours | Room | E-mail |
        | --- | --- | --- | --- | --- | --- |
        | 4410 | Wen | Zhao | Tue 2-3pm | 8-14 | wzhao@example.edu |
        """,
    )
    assert person == {
        "name": "Wen Zhao",
        "phone": "ext. 4410",
        "office_hours": "Tue 2-3pm (Spring 2031)",
        "office": "8-14",
        "email": "wzhao@example.edu",
    }


def test_a_sentence_gives_a_name_only_with_an_address_made_from_it():
    page = "# Help\nWrite to Dr. Priya Nair at pnair@example.edu, or to Wen Zhao at advising@example.edu."
    page += " For exams, ask DRC Testing (drctesting@example.edu)."
    assert found("people", page) == [{"name": "Priya Nair", "email": "pnair@example.edu"}]


@pytest.mark.parametrize(
    ("markdown", "url"),
    [
        (PROFILE, "https://www.example.edu/news/2019/04/okafor"),
        (PROFILE.replace("@example.edu", "@elsewhere.edu"), "https://www.example.edu/okafor"),
        ("# Talks\n## Guest Speakers\n### Wen Zhao\nwzhao@example.edu", "https://www.example.edu/talks"),
        ("# Give\n## Recurring Pledges\npledges@example.edu", "https://www.example.edu/give"),
    ],
)
def test_news_outsiders_guests_and_offices_are_left_out(markdown, url):
    assert found("people", markdown, url) == []
