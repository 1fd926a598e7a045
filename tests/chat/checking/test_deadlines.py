from datetime import date

import pytest

from chat.checking.deadlines import passed

TODAY = date(2026, 4, 15)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The deadline is March 2, 2026.", date(2026, 3, 2)),
        ("Applications must be submitted by 11/30/25.", date(2025, 11, 30)),
        ("La fecha límite es el 2 de marzo de 2026.", date(2026, 3, 2)),
        ("# Spring 2026\n## Dropping\nThe last day to drop is Feb. 5.", date(2026, 2, 5)),
        ("For Spring 2026, fees are due December 18.", date(2025, 12, 18)),
        ("# 2025-26 calendar\nLast day to add: September 4", date(2025, 9, 4)),
        ("Application period: October 1 - November 30, 2025", date(2025, 11, 30)),
        ("# Fall 2026\nApply by Monday, December 1.", date(2025, 12, 1)),
        ("## Deadlines for Spring 2026\n- March 2: essays", date(2026, 3, 2)),
        ("| Term | Opens | Deadline |\n|---|---|---|\n| Spring 2026 | Jan 2 | Feb 5 |", date(2026, 2, 5)),
        (
            "| | Spring 2026 | Fall 2026 |\n|---|---|---|\n| Last day to add | Feb 5 | Sep 4 |",
            date(2026, 2, 5),
        ),
        ("# Fall 2025\nFees are due Aug 14.\n# Fall 2026\nFees are due Aug 13.", date(2025, 8, 14)),
    ],
)
def test_a_deadline_before_today_has_passed(text, expected):
    assert passed(text, TODAY) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "The deadline is March 2.",
        "The deadline is April 15, 2026.",
        "The filing period is March 1 - May 1, 2026.",
        "# Fall 2026\nApply by November 30.",
        "# Spring 2026\nThe form is due March 2 each year.",
        "The library opened on March 2, 1998.",
        "Deadlines were last updated March 2, 2026.",
        "Classes were cancelled on March 2, 2026 due to rain.",
        "The deadline was extended from March 2, 2026 to May 1, 2026.",
        "Founded in 1938, we take applications. The deadline is March 2.",
        "The deadline is February 30, 2026.",
    ],
)
def test_nothing_is_said_of_a_date_that_is_ahead_uncertain_or_no_deadline(text):
    assert passed(text, TODAY) == []
