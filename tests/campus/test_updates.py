"""A file that updates an earlier one, what becomes of corrections, and undoing."""

from datetime import date
from importlib import import_module

import pytest
from django.apps import apps
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from campus import editing, history, store
from campus.models import AcademicDate, Correction, Course, Event, Import, Person, Place, Section, Source
from campus.models.records import folded
from campus.pairing import paired
from corpus.ingest import ingest_page
from corpus.models import Document, Origin
from corpus.page import Page

from .test_admin import COURSES, upload

SCHEDULE = """term,code,section,days,room,instructor,enrolled
Fall 2030,CS 1,01,MW,Hall 1,Byron,20
Fall 2030,CS 1,01,F,Lab 2,Byron,20
Fall 2030,CS 2,01,TR,Hall 3,Noether,10
Fall 2030,CS 3,01,TR,Hall 4,Hopper,5
"""
LATER = SCHEDULE.replace(",20\n", ",21\n").replace("Noether", "Franklin").rpartition("Fall 2030,CS 3")[0]


def live(*fields, **filters):
    rows = Section.objects.live().filter(**filters).merged()
    return sorted(tuple(getattr(row, name) for name in fields) for row in rows)


def edit(record, **values):
    vars(record).update(values)
    editing.save_edit(record, values)


def catalog(count):
    return "code,title\n" + "".join(f"CS {number},Topic {number}\n" for number in range(1, count + 1))


@pytest.mark.parametrize("name", ["schedule (1).csv", "export-0912.csv", "schedule.csv"])
def test_a_file_that_updates_another_replaces_it_whatever_its_name(import_file, name):
    import_file("sections", SCHEDULE, name="schedule.csv")
    assert "It replaces schedule.csv." in import_file("sections", LATER, name=name)
    assert live("code", "instructor") == [("CS 1", "Byron"), ("CS 1", "Byron"), ("CS 2", "Franklin")]
    assert Source.objects.get().label == name


@pytest.mark.parametrize(
    ("kind", "first", "second"),
    [
        ("sections", SCHEDULE, SCHEDULE.replace("Fall", "Spring")),
        ("sections", "code,section,days\nCS 1,01,MW\n", "code,section,days\nCS 1,01,TR\n"),
        ("calendar", "event,date\nClasses begin,2030-01-20\n", "event,date\nClasses begin,2030-08-20\n"),
        ("courses", "code,title,units\nCS 1,Logic,3\n", "code,prerequisites\nCS 1,MATH 2\n"),
    ],
)
def test_another_term_or_other_details_replace_nothing(import_file, kind, first, second):
    import_file(kind, first, name="export.csv")
    assert "0 changed, 0 unchanged, 0 removed" in import_file(kind, second, name="export (1).csv")
    assert Source.objects.count() == 2


def test_a_short_file_amends_the_records_that_it_names(import_file):
    import_file("calendar", "event,date\nDrop,2030-09-03\nCensus,2030-09-20\nExams,2030-12-09\n")
    assert "updates some records" in import_file("calendar", "event,date\nDrop,2030-09-05\n", name="fix.csv")
    assert (AcademicDate.objects.get(name="Drop").start, AcademicDate.objects.count()) == (
        date(2030, 9, 5),
        3,
    )


def test_a_name_that_was_replaced_can_be_used_for_something_else(import_file):
    import_file("sections", SCHEDULE, name="a.csv")
    import_file("sections", LATER, name="b.csv")
    import_file("sections", SCHEDULE.replace("Fall", "Spring"), name="a.csv")
    assert Section.objects.count() == 7


def test_a_correction_follows_its_meeting_through_imports_and_the_deletion_of_its_source(import_file):
    import_file("sections", SCHEDULE, name="a.csv")
    edit(Section.objects.get(days="F"), room="Lab 9")
    expected = [("F", "Lab 9", 21), ("MW", "Hall 1", 21)]
    import_file("sections", LATER, name="b.csv")
    assert live("days", "room", "enrolled", code="CS 1") == expected
    store.remove_source(Source.objects.get())
    import_file("sections", LATER, name="c.csv")
    assert live("days", "room", "enrolled", code="CS 1") == expected
    import_file("sections", SCHEDULE.replace("Fall 2030,CS 1,01,F,Lab 2,Byron,20\n", ""), name="c.csv")
    assert live("days", "room", code="CS 1") == [("MW", "Hall 1")]


def test_a_correction_to_an_older_source_changes_only_its_field_and_is_undone_at_once(import_file):
    import_file("sections", SCHEDULE, name="a.csv")
    import_file("sections", LATER, "--source", "b")
    edit(Section.objects.get(instructor="Noether"), room="Annex")
    assert live("room", "instructor", code="CS 2") == [("Annex", "Franklin")]
    assert editing.forget(Correction.objects.get())
    assert live("room", "instructor", code="CS 2") == [("Hall 3", "Franklin")]


def test_a_deleted_meeting_stays_deleted_and_a_deleted_copy_leaves_the_other(import_file):
    import_file("sections", SCHEDULE, name="a.csv")
    editing.delete_records(Section.objects.filter(days="F"))
    import_file("sections", LATER, "--source", "b")
    editing.delete_records(Section.objects.filter(instructor="Noether"))
    import_file("sections", LATER, "--source", "b")
    assert live("code", "days") == [("CS 1", "MW"), ("CS 2", "TR"), ("CS 3", "TR")]


def test_a_correction_does_not_reach_a_namesake_in_another_file(import_file):
    import_file("people", "name,email\nWei Li,wli@example.edu\n", name="math.csv")
    edit(Person.objects.get(), phone="555-0100")
    import_file("people", "name,email\nWei Li,weili@example.edu\n", name="art.csv")
    assert dict(Person.objects.values_list("email", "phone"))["weili@example.edu"] == ""


def test_removing_much_waits_for_a_yes_on_the_command_line(import_file):
    import_file("courses", catalog(10))
    with pytest.raises(CommandError, match=r"8 removed.*--yes"):
        import_file("courses", catalog(2))
    assert Course.objects.count() == 10
    assert "8 removed" in import_file("courses", catalog(2), "--yes")


def test_an_editor_confirms_the_removals_sees_them_and_undoes_the_import(editor, import_file):
    import_file("courses", catalog(10), name="catalog.csv")
    preview = upload(editor, catalog(2).replace("Topic 1", "<i>Logic"), "catalog (1).csv").url
    assert "It replaces catalog.csv." in editor.get(preview).text
    form = {"code": "code", "title": "title", "import": "1"}
    assert "Confirm the removals" in editor.post(preview, form).text
    editor.post(preview, form | {"remove": "8"})
    assert Course.objects.count() == 2
    url = f"/admin/campus/import/{Import.objects.latest('pk').pk}/change/"
    page = editor.get(url).text
    assert "Removed: 8" in page and "<del>Topic 1</del>" in page
    editor.post(url, {"later": "0"})
    assert (Course.objects.count(), Source.objects.get().label) == (10, "catalog.csv")
    assert "Nothing was undone" in editor.post(url, {"later": "0"}).text


def test_a_form_left_open_during_an_import_corrects_only_what_was_typed(editor, import_file):
    import_file("courses", "code,title,units\nCS 1,Logic,3\n")
    shown = {"code": "CS 1", "title": "Logic", "units": "3"}
    url = f"{COURSES}{Course.objects.get().pk}/change/"
    assert 'name="initial-title" value="Logic"' in editor.get(url).text
    import_file("courses", "code,title,units\nCS 1,Proofs,3\n")
    editor.post(url, shown | {f"initial-{name}": value for name, value in shown.items()} | {"units": "4"})
    assert Course.objects.values_list("title", "units", "corrected").get() == ("Proofs", "4", ["units"])


def test_any_import_or_deletion_can_be_undone_and_corrections_stay(import_file):
    import_file("sections", SCHEDULE)
    before = live("code", "days", "instructor", "enrolled")
    import_file("sections", LATER)
    second = Import.objects.latest("pk")
    edit(Section.objects.get(days="F"), room="Lab 9")
    store.remove_source(Source.objects.get())
    history.undo(second)
    assert live("code", "days", "instructor", "enrolled") == before
    assert live("room", days="F") == [("Lab 9",)]
    history.undo(Import.objects.earliest("pk"))
    assert not Source.objects.exists()
    history.undo(Import.objects.latest("pk"))
    assert live("code", "days", "instructor", "enrolled") == before


def test_only_a_large_import_retires_the_starter_pages_and_undoing_it_restores_them(import_file):
    ingest_page(Page("# Parking\n\nPermits are sold online.", name="parking"), Origin.STARTER)
    starters, halls = Document.objects.live(), "name\n" + "".join(f"Hall {n}\n" for n in range(50))
    import_file("places", "name\nLibrary\n", name="one.csv")
    import_file("places", halls, "--dry-run")
    assert starters.count() == 1
    import_file("places", halls)
    assert starters.count() == 0
    history.undo(Import.objects.latest("pk"))
    assert starters.count() == 1


def test_the_release_s_keys_and_corrections_are_carried_forward(import_file):
    files = {
        "sections": SCHEDULE.replace("enrolled", "crn"),
        "places": "name,number\nHall Jr.,8\n",
        "events": "title,start,location\nJazz!,2030-07-04 21:00,Quad\n",
    }
    for kind, content in files.items():
        import_file(kind, content)
    for row in [*Section.objects.all(), Place.objects.get(), Event.objects.get()]:
        row.key = row.group + (f" #{row.pk:016x}" if row.kind == "sections" and row.code == "CS 1" else "")
        row.save()
    lab = Section.objects.get(days="F")
    place = {"source_key": lab.source.key, "kind": "sections"}
    Correction.objects.create(**place, key=lab.key, removed=True)
    lab.delete()
    Correction.objects.create(**place, key=folded("Fall 2030", "CS 2", "01", "10"), values={"room": "Annex"})
    import_module("campus.migrations.0008_record_identities").forwards(apps, None)
    for kind, content in files.items():
        output = import_file(kind, content)
        assert "0 added" in output and "0 removed" in output
    assert live("room") == [("Annex",), ("Hall 1",), ("Hall 4",)]


MEETINGS = st.lists(
    st.fixed_dictionaries({"days": st.sampled_from("MTWRF"), "room": st.integers(1, 3)}), max_size=5
)


@given(MEETINGS, MEETINGS)
def test_pairing_is_one_to_one_and_an_unchanged_record_finds_itself(olds, news):
    pairs = paired(olds, news)
    assert len(set(pairs.values())) == len(pairs)
    for old, values in enumerate(olds):
        if values in news and olds.count(values) == 1:
            assert news[pairs[old]] == values
