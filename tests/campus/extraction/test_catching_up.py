from campus import editing, tasks
from campus.models import Aid, Person
from corpus import lifecycle
from corpus.models import Document, Origin

URL = "https://www.example.edu/geology/okafor"


def profile(phone="555-010-1000", office="4-210"):
    return f"# Marisol Okafor\n\nProfessor\n\nPhone: {phone}\n\nOffice: {office}\n\nmokafor@example.edu"


def people():
    return [(person.phone, person.office) for person in Person.objects.live().merged()]


def test_a_record_follows_its_page_as_it_changes_hides_returns_and_goes(add_page, catch_up):
    add_page(profile(), URL)
    tasks.survey_site()
    assert tasks.pending() == 1
    catch_up()
    assert (tasks.pending(), people()) == (0, [("555-010-1000", "4-210")])

    add_page(profile(phone="555-010-2000"), URL)
    catch_up()
    assert people() == [("555-010-2000", "4-210")]

    lifecycle.hide(Document.objects.all())
    assert people() == []
    lifecycle.restore(Document.objects.all())
    catch_up()
    assert len(people()) == 1

    add_page("# Geology\n\nThis professor has retired.", URL)
    catch_up()
    assert people() == []


def test_an_editors_correction_survives_a_change_to_the_page(add_page, catch_up):
    add_page(profile(), URL)
    catch_up()
    person = Person.objects.get()
    person.office = "9-100"
    editing.save_edit(person, ["office"])
    add_page(profile(phone="555-010-2000", office="4-211"), URL)
    catch_up()
    assert people() == [("555-010-2000", "9-100")]


def test_pages_that_disagree_make_one_person_with_both_phones_and_her_own_page_first(add_page, catch_up):
    add_page(
        "# Advising\n\n" + profile(phone="555-010-2000").replace("#", "###"),
        "https://www.example.edu/advising",
    )
    add_page(profile(), URL)
    catch_up()
    [person] = Person.objects.live().merged()
    assert [(row.phone, row.link) for row in person.conflicts["phone"]] == [
        ("555-010-1000", URL),
        ("555-010-2000", "https://www.example.edu/advising"),
    ]


def test_a_page_with_no_site_name_takes_the_department_from_the_page_above(add_page, catch_up):
    add_page("# Department of Geology\n\nRocks.", "https://www.example.edu/geology")
    add_page("# Scholarships\n\n* Ames Scholarship", "https://www.example.edu/geology/students/scholarships")
    catch_up()
    assert Aid.objects.get().department == "Department of Geology"


def test_unchanged_pages_and_starter_summaries_are_not_read(add_page, catch_up):
    add_page(profile(), URL)
    catch_up()
    add_page(profile(), URL)
    add_page(profile(office="1-1"), URL, origin=Origin.STARTER, name="summary")
    tasks.survey_site()
    assert tasks.pending() == 0
