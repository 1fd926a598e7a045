import pytest

from campus.extraction.degrees import programme_named

from .pages import found


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Geology Major, B.S.", ("Geology", "BS")),
        ("Bachelor of Science in Geology", ("Geology", "BS")),
        ("Geology (BS)", ("Geology", "BS")),
        ("Physics, B.A. - Optics Option", ("Physics - Optics", "BA")),
        ("Minor in Food & Wine", ("Food and Wine", "Minor")),
        ("Master of Public Health", ("Public Health", "MPH")),
        ("Art, B.A. - Art and Design", ("Art - Art and Design", "BA")),
        ("Declare a Minor", None),
        ("Wen Zhao, PhD (UCR)", None),
        ("Marisol Okafor, Ph.D.", None),
        ("B.S. in Biology, Elsewhere University", None),
    ],
)
def test_a_programmes_name_is_spelt_one_way(text, named):
    assert programme_named(text) == named


def test_a_catalog_table_parts_what_everyone_takes_from_the_choices():
    [programme] = found(
        "programs",
        """
        # Geology Major, B.S.
        ## Requirements
        | Code | Title | Hours |
        | --- | --- | --- |
        | Core Requirements | | |
        | GEO 101 | Rocks | 4 |
        | MATH 231 | Calculus | 4 |
        | or MATH 241 | Biocalculus | |
        | One of: | | 3 |
        | BIO 101 | Life | |
        | CHEM 101 | Matter | |
        | GEO 490 | Field Camp | 6 |
        | Total Hours | | 17 |
        ## Sample Plan
        | ENGL 105 | Composition | 3 |
        """,
    )
    assert programme == {
        "name": "Geology",
        "degree": "BS",
        "units": "17",
        "required_courses": ["GEO 101", "GEO 490"],
        "requirements": "- MATH 231 or MATH 241\n- One of (3 units): BIO 101; CHEM 101",
    }


LIST = "* GEO 101 - Rocks (3)\n* GEO 102 - Ice (3)\n* GEO 103 - Sand (3)\n* GEO 104 - Clay (3)"


@pytest.mark.parametrize(
    ("above", "required"),
    [
        ("## Required Courses (12 units)", 4),
        ("## Required Courses (6 units)", 0),
        ("## Required Courses\nSelect two courses from the list below.", 0),
        ("## Electives", 0),
        (f"## Required before 2020\n{LIST}\n## Required since", 0),
    ],
)
def test_a_list_is_required_only_where_the_page_leaves_no_choice(above, required):
    [programme] = found("programs", f"# Geology Minor\n{above}\n{LIST}")
    assert len(programme.get("required_courses", [])) == required


def test_a_programme_whose_courses_are_in_the_catalog_points_there():
    page = (
        "# Geology\n## Bachelor of Science – B.S. | Undergraduate\n[Course Catalog](https://c.example.edu/7)"
    )
    [programme] = found("programs", page)
    assert (programme["name"], programme["degree"]) == ("Geology", "BS")
    assert "(https://c.example.edu/7)" in programme["requirements"]


def test_a_list_of_degrees_counts_on_a_page_about_programmes_and_not_in_a_biography():
    listed = "* Geology, B.S.: 120 units\n## Minors\n* [Dance](https://www.example.edu/dance)"
    assert found("programs", f"# Degrees\n{listed}") == [
        {"name": "Geology", "degree": "BS", "units": "120"},
        {"name": "Dance", "degree": "Minor"},
    ]
    assert found("programs", f"# Degrees\n{listed}", "https://www.example.edu/faculty/wzhao") == []
