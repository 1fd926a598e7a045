from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from campus import store
from campus.models import KINDS, Correction, Course, Person, Source
from corpus.models import Document

from .test_store import page

COURSES = "/admin/campus/course/"
CATALOG = 'code,title,units,description\nCS 1,Logic,3,"Proofs.\nAnd sets."\nCS 2,Graphs,3,Paths.\n'


def upload(client, content, name="catalog.csv"):
    return client.post(f"{COURSES}import/", {"file": SimpleUploadedFile(name, content.encode())})


def test_an_editor_previews_maps_columns_and_then_imports(editor):
    preview = upload(editor, "Kennung,title\nINF 1,<x>Logik</x>\n,Nameless\n").url
    assert "No column holds each course" in editor.get(preview).text
    mapped = editor.post(preview, {"code": "Kennung", "title": "title"}).text
    assert "will add 1" in mapped
    assert "Line 3: It has no code." in mapped
    assert "&lt;x&gt;Logik" in mapped
    assert not Course.objects.exists()
    done = editor.post(preview, {"code": "Kennung", "title": "title", "import": "1"}, follow=True)
    assert "1 added" in done.text
    assert Course.objects.get().source.label == "catalog.csv"
    assert "imported already" in editor.get(preview, follow=True).text


def test_an_upload_can_replace_an_import_of_another_name(editor, import_file):
    import_file("courses", CATALOG, name="old.csv")
    editor.post(
        upload(editor, "code\nCS 3\n").url,
        {"code": "code", "replaces": "file:courses:old.csv", "import": "1"},
    )
    assert [course.code for course in Course.objects.all()] == ["CS 3"]


def test_an_unreadable_upload_says_why(editor):
    assert "not valid JSON" in upload(editor, "[{", "catalog.json").text


def test_staff_who_may_only_look_cannot_import(client, django_user_model):
    user = django_user_model.objects.create(username="reader", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="view_course"))
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    assert upload(client, CATALOG).status_code == 403


def test_edits_and_deletions_survive_an_import_until_they_are_undone(editor, import_file):
    import_file("courses", CATALOG)
    logic, graphs = Course.objects.order_by("code")
    form = {"code": "CS 1", "title": "Logic", "units": "4", "description": "Proofs.\r\nAnd sets."}
    editor.post(f"{COURSES}{logic.pk}/change/", form | {"initial-units": "3"})
    editor.post(f"{COURSES}{graphs.pk}/delete/", {"post": "yes"})
    import_file("courses", CATALOG)
    assert list(Course.objects.values_list("units", "corrected")) == [("4", ["units"])]
    assert "An editor set units" in editor.get(f"{COURSES}{logic.pk}/change/").text

    selected = list(Correction.objects.values_list("pk", flat=True))
    editor.post(
        "/admin/campus/correction/", {"action": "delete_selected", "_selected_action": selected, "post": "y"}
    )
    import_file("courses", CATALOG)
    assert [course.units for course in Course.objects.all()] == ["3", "3"]


def test_a_record_that_an_editor_adds_outranks_an_import(editor, import_file):
    editor.post(f"{COURSES}add/", {"code": "cs1", "units": "5"})
    import_file("courses", CATALOG)
    [course] = Course.objects.live().filter(code="CS 1").merged()
    assert (course.units, course.title) == ("5", "Logic")


def test_deleting_an_import_removes_its_records_and_their_pages(editor, import_file):
    import_file("courses", CATALOG)
    url = f"/admin/campus/source/{Source.objects.get().pk}/delete/"
    assert "records go too: 2 courses" in editor.get(url).text
    editor.post(url, {"post": "yes"})
    assert (Course.objects.count(), Document.objects.count()) == (0, 0)


def test_pages_that_disagree_are_shown_and_can_be_settled(editor):
    for name, phone in (("staff", "555-0100"), ("chairs", "555-0199")):
        store.replace(Source.page(page(name)), [Person(name="Ada Byron", phone=phone), Person(name="Wei Li")])
    listing = editor.get("/admin/campus/person/?disagree=yes").text
    assert "phone or office of 1 person" in listing
    assert "Wei Li" not in listing
    right = Person.objects.get(phone="555-0199")
    assert "555-0100</a>, according to" in editor.get(f"/admin/campus/person/{right.pk}/change/").text
    editor.post("/admin/campus/person/", {"action": "confirm_phone", "_selected_action": [right.pk]})
    assert "phone or office of" not in editor.get("/admin/campus/person/").text


def test_every_kind_can_be_listed_searched_added_and_imported(editor):
    for model in KINDS.values():
        for path in ("?q=a", "add/", "import/"):
            assert editor.get(f"/admin/campus/{model._meta.model_name}/{path}").status_code == 200
