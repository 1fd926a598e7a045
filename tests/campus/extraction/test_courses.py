import pytest

from .pages import found

ABOUT = "Lists, trees and graphs, and the analysis of the algorithms on them."
RULE = "CS 101 or CS 102."


@pytest.mark.parametrize(
    "entry",
    [
        f"# CS 201 Data Structures (4)\nPrereq.: {RULE} {ABOUT}",
        f"### CS 201 - Data Structures\n**Credit Hours:** **4.0**\nLab Contact Hours: 1.0\n"
        f"**Prerequisite(s):** {RULE}\n**Description**\n{ABOUT}",
        f"## CS 201. Data Structures. 4 Credits.\n{ABOUT}\n"
        f"**Requisites:** Prerequisite, {RULE}\n**Gen Ed:** QR.",
        f"# CS 201 Data Structures\n{ABOUT}\n#### Requirements\nPrerequisite(s): {RULE}\n#### Credits\n4",
        f"**CS 201: Data Structures (4 units)**\n{ABOUT} Prerequisites: {RULE}",
    ],
)
def test_each_catalogs_layout_gives_the_same_course(entry):
    assert found("courses", entry) == [
        {
            "code": "CS 201",
            "title": "Data Structures",
            "units": "4",
            "prerequisites": RULE,
            "description": ABOUT,
        }
    ]


def test_silence_means_no_prerequisites_only_in_the_catalog_itself():
    entry = f"## CS 101. Programming. 3 Credits.\n{ABOUT}"
    catalog = "https://catalog.example.edu/cs"
    assert found("courses", entry, catalog)[0]["prerequisites_known"]
    assert "prerequisites_known" not in found("courses", entry)[0]
    assert "prerequisites_known" not in found("courses", f"{entry} Permission required.", catalog)[0]


def test_lists_and_tables_give_titles_and_units_but_not_a_superseded_editions():
    courses = found(
        "courses",
        """
        # Curriculum
        ## Catalog Year: Prior to 2018
        ## Science
        * BIO 110 - Life Science (4)
        ## Catalog Year: 2018 and later
        * **BIO 1100**Life Science (1-3) \\*
        | Course | Title | Units |
        | --- | --- | --- |
        | GEO 1200 | Oceans | 3 |
        | GEO 1300/GEO 1300L | Rocks and Laboratory | 3/1 |
        """,
    )
    assert courses == [
        {"code": "BIO 1100", "title": "Life Science", "units": "1-3"},
        {"code": "GEO 1200", "title": "Oceans", "units": "3"},
    ]


def test_laws_grades_and_topics_under_one_number_are_not_courses():
    page = """
        # Requirements
        * AB 540 - Tuition Exemption
        * CHM 1210: C- or better
        * CS 4990 - Games
        * CS 4990 - Robots
        """
    assert found("courses", page) == []
