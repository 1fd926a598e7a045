import pytest

from .pages import found


def test_labelled_lines_give_the_terms_of_an_offer():
    [offer] = found(
        "aid",
        """
        # Scholarships
        ## Eng - CE - Harlow Memorial Scholarship
        ### Eligibility and application details
        **Open To:** Juniors with a 3.0 GPA
        **Scholarship Amount:**$1,500
        **Application Deadline:** March 2, 2031
        ## How to Apply
        The fee is $20 and is due May 1.
        """,
        site="Civil Engineering",
    )
    assert offer == {
        "name": "Harlow Memorial Scholarship",
        "type": "scholarship",
        "amount": "$1,500",
        "eligibility": "Juniors with a 3.0 GPA",
        "deadline": "March 2, 2031",
        "department": "Civil Engineering",
    }


def test_links_and_table_rows_each_keep_their_own_amount():
    offers = found(
        "aid",
        """
        # Scholarships
        ## Aerospace
        [Ames Scholarship - $500](https://x.example.edu/1)[Birch Fellowship - $4,000](https://x.example.edu/2)
        | Amount | Details |
        | --- | --- |
        | Varies | **Cole Grant** **Eligibility**: Seniors |
        """,
    )
    assert [(o["name"], o["type"], o["amount"], o.get("eligibility")) for o in offers] == [
        ("Ames Scholarship", "scholarship", "$500", None),
        ("Birch Fellowship", "fellowship", "$4,000", None),
        ("Cole Grant", "grant", "Varies", "Seniors"),
    ]
    assert offers[0]["description"] == "Listed under “Aerospace”."


@pytest.mark.parametrize(
    ("sentence", "amount"),
    [
        ("It gives up to $2,000 per year", "up to $2,000 per year"),
        ("It is for those whose family income is under $80,000", None),
        ("It pays full tuition, and other finalists get $1,500", None),
        ("It was founded with a gift of $50,000", None),
        ("It gives $500 in the first year and then $900", None),
    ],
)
def test_a_sum_in_prose_is_the_amount_only_if_it_can_be_nothing_else(sentence, amount):
    text = f"{sentence}, for students of any major who are in their second year of study or later."
    [offer] = found("aid", f"# Scholarships\n## Ames Scholarship\n{text}")
    assert offer.get("amount") == amount


@pytest.mark.parametrize(
    "markdown",
    [
        "# Financial Aid\n## Pell Grant Eligibility\n## Apply for a Scholarship\n## Outside Scholarships",
        "# Scholarships\n## Past Recipients\n* Ames Scholarship",
        "# Wen Zhao\n## Honours and Fellowships\n* Birch Fellowship",
    ],
)
def test_topics_winners_and_honours_are_not_offers(markdown):
    assert found("aid", markdown) == []
