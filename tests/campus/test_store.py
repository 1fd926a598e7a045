from datetime import date

import pytest

from campus import descriptions, editing, store, tasks
from campus.models import AcademicDate, Course, Extraction, Person, Section, Source
from campus.prerequisites import evaluate
from corpus import lifecycle
from corpus.ingest import ingest_page
from corpus.models import Document, Origin
from corpus.page import Page

pytestmark = pytest.mark.django_db
CATALOG = Source.file("courses", "catalog.csv")
ABOUT = "Stacks, queues, trees and graphs, and how to choose among them when writing larger programs."


def page(name):
    text = f"# {name}\n\nThe {name} page lists the people of the department and how to reach each of them."
    result = ingest_page(Page(text, f"https://www.example.edu/{name}"), Origin.CORPUS)
    return Document.objects.get(pk=result.document_id)


def people():
    return Person.objects.live().order_by("pk").merged()


def test_replacing_adds_changes_and_removes_and_a_repeat_changes_nothing():
    store.replace(CATALOG, [Course(code="cs-1", units="3"), Course(code="CS 2")])
    changes = store.replace(CATALOG, [Course(code="CS1", units="4"), Course(code="CS 3")])
    assert changes == store.Changes(added=1, changed=1, removed=1)
    before = store.version()
    assert not store.replace(CATALOG, [Course(code="CS1", units="4"), Course(code="CS 3")])
    assert store.version() == before
    assert dict(Course.objects.values_list("code", "units")) == {"CS 1": "4", "CS 3": ""}


def test_a_dry_run_counts_and_writes_nothing():
    assert store.replace(CATALOG, [Course(code="CS 1")], dry_run=True).added == 1
    assert not Source.objects.exists()


def test_a_correction_survives_while_other_fields_follow_the_source():
    def load(description):
        record = AcademicDate(
            term="Fall 2030", name="Census", start=date(2030, 9, 1), description=description
        )
        store.replace(Source.file("calendar", "dates.csv"), [record])

    load("old")
    record = AcademicDate.objects.get()
    record.start = date(2030, 9, 2)
    editing.save_edit(record, ["start"])
    load("new")
    assert AcademicDate.objects.values_list("start", "description").get() == (date(2030, 9, 2), "new")


def test_a_deletion_survives_even_the_page_being_deleted_and_read_again():
    store.replace(Source.page(page("staff")), [Person(name="Ada Byron"), Person(name="Contact Us")])
    editing.delete_records(Person.objects.filter(name="Contact Us"))
    lifecycle.erase(Document.objects.all())
    assert not Person.objects.exists()
    store.replace(Source.page(page("staff")), [Person(name="Ada Byron"), Person(name="Contact Us")])
    assert [person.name for person in people()] == ["Ada Byron"]


@pytest.mark.parametrize("take_away", [lifecycle.hide, lifecycle.retire])
def test_records_follow_their_page_out_of_sight_and_back(take_away):
    store.replace(Source.page(page("staff")), [Person(name="Ada Byron")])
    before = store.version()
    take_away(Document.objects.all())
    assert people() == []
    assert store.version() != before
    lifecycle.restore(Document.objects.all())
    assert len(people()) == 1


def test_pages_that_disagree_on_a_phone_keep_both_until_an_editor_decides():
    ada = Person(name="Dr. Ada Byron", phone="555-0100", office="8-49", email="ada@example.edu")
    store.replace(Source.page(page("staff")), [ada])
    again = Person(name="Byron, Ada", phone="555-0199", office="Building 8, Room 49", title="Chair")
    store.replace(Source.page(page("chairs")), [again])
    [merged] = people()
    assert (merged.email, merged.title) == ("ada@example.edu", "Chair")
    assert {name: [(r.phone, r.source.label) for r in rows] for name, rows in merged.conflicts.items()} == {
        "phone": [("555-0100", "staff"), ("555-0199", "chairs")]
    }
    editing.save_edit(Person.objects.get(title="Chair"), ["phone"])
    [merged] = people()
    assert (merged.phone, merged.conflicts) == ("555-0199", {})


def test_namesakes_with_their_own_mailboxes_stay_apart():
    records = [Person(name="Wei Li", email=f"{box}@example.edu") for box in ("wli", "weili")]
    store.replace(Source.page(page("staff")), records)
    assert len(people()) == 2


def test_an_import_outranks_a_page_which_fills_only_its_gaps():
    store.replace(CATALOG, [Course(code="CS 2", units="4", prerequisites_known=True)])
    store.replace(
        Source.page(page("cs")), [Course(code="CS 2", units="3", title="Data", prerequisites="CS 1")]
    )
    [course] = Course.objects.live().filter(title="Data").merged()
    assert (course.units, course.title, course.prerequisites, course.requires) == ("4", "Data", "", [])


def test_a_course_whose_source_is_silent_on_prerequisites_is_never_a_yes():
    assert evaluate(Course(code="CS 2").requirement, []).eligible == "unknown"
    assert evaluate(Course(code="CS 2", prerequisites_known=True).requirement, []).eligible == "yes"


def test_a_newer_schedule_replaces_a_class_s_meetings():
    def meeting(days):
        return Section(term="Fall 2030", code="CS 1", section="01", days=days)

    store.replace(Source.file("sections", "draft.csv"), [meeting("MW")])
    store.replace(Source.file("sections", "final.csv"), [meeting("TR"), meeting("F")])
    assert [s.days for s in Section.objects.live().order_by("days").merged()] == ["F", "TR"]


def test_an_imported_description_is_a_page_that_follows_edits_and_removal():
    store.replace(CATALOG, [Course(code="CS 2", title="Data Structures", description=ABOUT)])
    assert Document.objects.get(origin=Origin.CAMPUS).title == "CS 2: Data Structures"
    course = Course.objects.get()
    course.description += " Also hashing."
    editing.save_edit(course, ["description"])
    assert "Also hashing." in Document.objects.get().text
    store.remove_source(CATALOG)
    assert not Document.objects.exists()


def test_a_large_import_leaves_all_but_one_batch_of_its_pages_to_the_background(monkeypatch):
    monkeypatch.setattr(descriptions, "BATCH", 2)
    monkeypatch.setattr(tasks.describe, "delay", tasks.describe)
    store.replace(CATALOG, [Course(code=f"CS {number}", description=ABOUT) for number in range(5)])
    tasks.survey_site()
    assert (Course.objects.count(), Document.objects.count(), tasks.pending()) == (5, 2, 1)
    tasks.tick()
    tasks.survey_site()
    assert (Document.objects.count(), tasks.pending()) == (5, 0)


def test_a_page_is_due_for_extraction_until_marked_and_again_for_a_new_extractor():
    document = page("staff")
    assert list(Extraction.due(1)) == [document]
    Extraction.mark([document], 1)
    assert not Extraction.due(1).exists()
    assert list(Extraction.due(2)) == [document]
