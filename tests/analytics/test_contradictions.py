"""Which pages contradict each other, with no database."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.audit.claims import claims_on
from analytics.audit.contradictions import among
from analytics.audit.lapses import latest_on
from analytics.audit.statements import Page, Statement
from campus.extraction.outline import Outline
from corpus.language.values import read_values
from corpus.models import Unit

UNITS = {
    key: Unit(key=f"example.edu/{key}", name=name, kind=kind)
    for key, name, kind in [
        ("bursar", "Bursar", "office"),
        ("library", "Library", "office"),
        ("police", "Campus Police", "office"),
        ("mediation", "Mediation Center", "program"),
        ("geology", "Geology", "academic"),
        ("music", "Music", "academic"),
    ]
}


def disputed(pages):
    statements = []
    for number, (path, text) in enumerate(pages.items()):
        title = text.partition("\n")[0].lstrip("# ")
        page = Page(
            number, f"example.edu/{path}", f"https://example.edu/{path}", title, UNITS[path.split("/")[0]]
        )
        statements += [Statement(page, claim) for claim in claims_on(Outline(text, title))]
    current = [each for each in statements if not each.is_long_past(date(2030, 9, 1))]
    return [sorted(finding.values) for finding in among(current)]


CONTRADICTIONS = {
    "a fee": (
        {
            "bursar/late": "# Late payments\n\nThe late payment fee is $35.",
            "bursar/faq": "# FAQ\n\n## What if I miss the date?\n\nYou are charged a $50 late payment fee.",
        },
        ["$35", "$50"],
    ),
    "a fee, on one page": (
        {
            "bursar/wires": "# Paying\n\n## Overview\n\nPay in cash or by foreign bank wire (1.5% fee)."
            "\n\n## Which methods do you take?\n\n* Foreign bank wires (1.75% handling fee)"
        },
        ["1.5%", "1.75%"],
    ),
    "a limit, in figures and in words": (
        {
            "library/laptops": "# Laptop loans\n\nA laptop loan is limited to four hours.",
            "library/rules": "# Rules\n\n## Equipment\n\nLaptop loans last up to 6 hours.",
        },
        ["6 hours", "four hours"],
    ),
    "a deadline": (
        {
            "bursar/waiver": "# Insurance waiver\n\nThe insurance waiver deadline is September 9.",
            "bursar/dates": "# Important dates\n\nThe deadline for the insurance waiver is Sept. 19.",
        },
        ["Sept. 19", "September 9"],
    ),
    "the hours of a service": (
        {
            "police/rides": "# Night ride van\n\nThe night ride van runs "
            "Sunday through Thursday, 6 pm to 11 pm.",
            "library/safety": "# Safety\n\nThe night ride van runs 24/7.",
        },
        ["24/7", "Sunday through Thursday, 6 pm to 11 pm."],
    ),
    "an office's hours": (
        {
            "bursar": "# Bursar\n\nOffice hours: Monday - Friday, 8 am - 5 pm",
            "bursar/contact": "# Contact us\n\nWe are open M-F 9:00am-4:00pm",
        },
        ["M-F 9:00am-4:00pm", "Monday - Friday, 8 am - 5 pm"],
    ),
    "swapped digits": (
        {
            "mediation": "# Mediation Center\n\n## Find us\n\nElm House\n\n555-201-3681",
            "mediation/faq": "# FAQ\n\n## How do I book a session?\n\nWrite, or ring 555-201-3861 today.",
        },
        ["555-201-3681", "555-201-3861"],
    ),
    "two phones for one mailbox": (
        {
            "library/help": "# Research desk\n\nWrite to ask@example.edu or call (555) 201-1000.",
            "geology/thesis": "# Writing a thesis\n\nFor sources, try ask@example.edu or 555.201.2233.",
        },
        ["(555) 201-1000", "555.201.2233"],
    ),
    "a slip in an address": (
        {
            "bursar": "# Bursar\n\nEmail: studentbills@example.edu",
            "bursar/contact": "# Contact us\n\nEmail: student_bills@example.edu",
        },
        ["student_bills@example.edu", "studentbills@example.edu"],
    ),
    "an office's phone on another's page": (
        {
            "police": "# Campus Police\n\nPhone: 555-201-9000",
            "music/safety": "# Late rehearsals\n\nIf a door is locked, call Campus Police at 555-201-9500.",
        },
        ["555-201-9000", "555-201-9500"],
    ),
}
FEE = "The late payment fee is {}."
LOOK_ALIKES = {
    "one value, spelt in two ways": {
        "bursar/late": f"# Late payments\n\n{FEE.format('$35')}",
        "bursar/faq": f"# FAQ\n\n{FEE.format('$35.00')}",
    },
    "audiences": {
        "bursar/late": f"# Late payments\n\n{FEE.format('$35')}",
        "bursar/faq": f"# FAQ for graduate students\n\n{FEE.format('$50')}",
    },
    "years": {
        "bursar/late": f"# Late payments\n\n## 2030-31\n\n{FEE.format('$35')}",
        "bursar/faq": f"# FAQ\n\n## 2029-30\n\n{FEE.format('$30')}",
    },
    "a year that is long past": {
        "bursar/late": f"# Late payments\n\n## 2020-21\n\n{FEE.format('$35')}",
        "bursar/faq": f"# FAQ\n\n## 2020-21\n\n{FEE.format('$30')}",
    },
    "seasons": {
        "bursar/late": "# Late payments\n\nThe fall late payment fee is $35.",
        "bursar/faq": "# FAQ\n\nThe spring late payment fee is $20.",
    },
    "units": {
        "geology/keys": "# Keys\n\nThe lab key deposit is $20.",
        "music/keys": "# Keys\n\nThe lab key deposit is $5.",
    },
    "pages made to one pattern": {
        "geology/oak-award": "# Oak Award\n\nThe yearly field travel stipend for each winner is $900.",
        "geology/pine-award": "# Pine Award\n\nThe yearly field travel stipend for each winner is $400.",
    },
    "sections made to one pattern": {
        "library/cards": "# Cards\n\n## Neighbors\n\n"
        "Card holders may borrow printed volumes for up to 14 days."
        "\n\n## Teachers\n\nCard holders may borrow printed volumes for up to 60 days."
    },
    "a least and a most": {
        "library/laptops": "# Laptop loans\n\nLaptop loans last at least 2 hours.",
        "library/rules": "# Rules\n\nLaptop loans last up to 6 hours.",
    },
    "hours on other days": {
        "bursar": "# Bursar\n\nOffice hours: Monday through Thursday, 8 am - 5 pm",
        "bursar/contact": "# Contact us\n\nWe are open Friday 9:00am-1:00pm",
    },
    "a phone and a fax": {
        "police": "# Campus Police\n\nPhone: 555-201-9000",
        "police/contact": "# Contact\n\nFax: 555-201-9001",
    },
    "two lines that a page lists together": {
        "police": "# Campus Police\n\nPhone: 555-201-9000",
        "police/contact": "# Contact\n\nPhone: 555-201-9001",
        "police/lines": "# Our lines\n\nDispatch: 555-201-9000\n\nRecords: 555-201-9001",
    },
}


@pytest.mark.parametrize("name", CONTRADICTIONS)
def test_pages_that_disagree(name):
    pages, values = CONTRADICTIONS[name]
    assert disputed(pages) == [values]


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_different_values_for_different_things(name):
    assert disputed(LOOK_ALIKES[name]) == []


def test_a_fact_on_many_pages_is_one_finding():
    pages = {
        f"bursar/{name}": f"# FAQ\n\n{FEE.format(fee)}"
        for name, fee in [("faq", "$35"), ("help", "$35"), ("info", "$50")]
    }
    assert disputed(pages) == [["$35", "$50"]]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("Apply for 2028-29 now.", "2029-07-31"),
        ("The form is due on March 3, 2029.", "2029-03-03"),
        ("The form is due on March 3, 2029. Classes meet in Fall 2031.", "2031-12-31"),
        ("The fee has been $5 since Fall 2019.", None),
        ("Our dean spoke on May 4, 2021.", None),
    ],
)
def test_how_far_a_page_reaches(text, ends):
    latest = latest_on(Outline(text))
    assert (latest and latest.ends) == ends


PIECES = [
    *"$%-–|:.,()\n İ",
    "## ",
    "5",
    "2030",
    "3.5",
    "555-201-9000",
    "a@b.edu",
    "May ",
    "due ",
    "M-F ",
    "pm",
    " hours",
]


@given(
    st.lists(st.sampled_from([*PIECES, "Room ", "up to ", "gpa ", "24/7", " to "]), max_size=30).map("".join)
)
def test_any_text_is_read_and_each_value_stands_in_its_sentence(text):
    values = read_values(text)
    assert all(0 <= value.start < value.end <= len(text) for value in values)
    assert all(claim.written in claim.sentence for claim in claims_on(Outline(text)))
    disputed({"bursar": text, "bursar/faq": text.replace("5", "6")})
