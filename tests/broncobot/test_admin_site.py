"""Accounts, lock-out, the record of changes and the menu."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission, User
from django.core import serializers
from django.core.management import call_command
from django.db.models import F
from django.test import Client

from campus.models import Profile
from corpus.models import Synonym

PASSWORD = "correct horse battery"
pytestmark = pytest.mark.django_db


def log_in(name, password=PASSWORD, address="198.51.100.7"):
    client = Client(REMOTE_ADDR=address)
    client.status = client.post("/admin/login/", {"username": name, "password": password}).status_code
    return client


@pytest.fixture
def boss():
    User.objects.create_superuser("boss", password=PASSWORD)
    return log_in("boss")


@pytest.fixture
def editor(boss):
    form = boss.get("/admin/auth/user/add/").context["adminform"].form
    groups = [group.pk for group in form.initial["groups"]]
    boss.post(
        "/admin/auth/user/add/",
        {"username": "eddie", "password1": PASSWORD, "password2": PASSWORD, "groups": groups},
    )
    return log_in("eddie")


def menu(client):
    groups = client.get("/admin/").context["sidebar_navigation"]
    return [item["link"] for group in groups for item in group["items"]]


def test_a_new_editor_can_open_everything_in_their_menu(editor):
    links = menu(editor)
    assert {"/admin/corpus/synonym/", "/admin/chat/curatedanswer/", "/analytics"} <= set(links)
    in_admin = [link for link in links if link.startswith("/admin/")]
    assert [link for link in in_admin if editor.get(link, follow=True).status_code != 200] == []


@pytest.mark.parametrize("path", ["auth/user", "auth/group", "axes/accessattempt"])
def test_an_editor_has_no_way_into_accounts(editor, boss, path):
    link = f"/admin/{path}/"
    assert (editor.get(link).status_code, boss.get(link).status_code) == (403, 200)
    assert (link in menu(editor), link in menu(boss)) == (False, True)


def test_migrating_grants_editors_new_rights_and_leaves_an_administrators_changes():
    rights = Group.objects.get(name="Editors").permissions
    before = set(rights.values_list("codename", flat=True))
    Permission.objects.get(codename="add_synonym").delete()
    rights.add(Permission.objects.get(codename="change_user"))
    rights.remove(Permission.objects.get(codename="delete_document"))
    call_command("migrate", verbosity=0)
    assert set(rights.values_list("codename", flat=True)) == before - {"delete_document"} | {"change_user"}

    Group.objects.filter(name="Editors").update(name="Writers")
    call_command("migrate", verbosity=0)
    assert not Group.objects.filter(name="Editors").exists()


def test_the_record_of_changes_outlives_a_deleted_user(editor, boss):
    editor.post("/admin/corpus/synonym/add/", {"said": "rec", "means": "gym"})
    boss.post(f"/admin/auth/user/{User.objects.get(username='eddie').pk}/delete/", {"post": "yes"})
    assert not User.objects.filter(username="eddie").exists()
    entry = LogEntry.objects.get(object_repr="rec → gym")
    assert (str(entry.user), entry.user.is_active) == ("eddie (deleted)", False)
    assert "eddie (deleted)" not in boss.get("/admin/auth/user/").text


def test_a_stale_form_is_refused_with_the_other_editors_change(editor, boss):
    def opened(page):
        return dict(re.findall(r'name="(opened_as-\w+)" value="([^"]*)"', page))

    address = f"/admin/corpus/synonym/{Synonym.objects.create(said='rec', means='gym').pk}/change/"
    form = opened(editor.get(address).text) | {"said": "rec"}
    assert boss.post(address, form | {"means": "pool"}).status_code == 302
    page = editor.post(address, form | {"means": "track"}).text
    assert "boss changed this" in page
    assert "<del>gym</del><ins>pool</ins>" in page
    assert Synonym.objects.get().means == "pool"
    editor.post(address, form | opened(page) | {"means": "pool and track"})
    assert Synonym.objects.get().means == "pool and track"


def test_five_failures_lock_out_only_that_name_from_that_address(editor):
    assert [log_in("eddie", "wrong").status for _ in range(5)] == [200, 200, 200, 200, 429]
    assert log_in("eddie").status == log_in(" ｅddie").status == 429
    assert log_in("eddie", address="203.0.113.9").status == log_in("boss").status == 302
    stored = serializers.serialize("json", AccessAttempt.objects.all())
    assert "eddie" in stored
    assert "198.51.100.7" not in stored
    assert "wrong" not in stored


def test_a_lock_ends_with_time_or_by_an_administrator(editor, boss):
    def lock():
        assert [log_in("eddie", "wrong").status for _ in range(5)][-1] == 429

    lock()
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert log_in("eddie").status == 302
    lock()
    boss.post(
        "/admin/axes/accessattempt/",
        {"action": "unlock", "_selected_action": [AccessAttempt.objects.get().pk]},
    )
    assert log_in("eddie").status == 302


def test_nul_is_never_a_server_error(editor):
    assert log_in("ed\0die").status == 200
    assert editor.get("/admin/corpus/document/?origin__exact=%00").status_code == 400


def test_an_action_that_keeps_no_record_of_its_own_is_recorded(editor, monkeypatch):
    def shout(model_admin, request, synonyms):
        synonyms.update(means="LOUD")

    monkeypatch.setattr(admin.site.get_model_admin(Synonym), "actions", [shout])
    ids = [Synonym.objects.create(said=said, means="quiet").pk for said in ("rec", "lib")]
    editor.post("/admin/corpus/synonym/", {"action": "shout", "_selected_action": ids})
    editor.post("/admin/corpus/synonym/", {"action": "shout", "index": 0})
    entry = LogEntry.objects.get(user__username="eddie")
    assert entry.change_message == "Shout. (2 chosen: rec → LOUD; lib → LOUD)"


def test_editors_can_read_the_record_of_content_but_nobody_can_alter_it(editor, boss):
    editor.post("/admin/corpus/synonym/add/", {"said": "rec", "means": "gym"})
    record = "/admin/admin/logentry/"
    assert [entry.object_repr for entry in editor.get(record).context["cl"].result_list] == ["rec → gym"]
    assert boss.get(record).context["cl"].result_count == 2
    assert boss.post(f"{record}{LogEntry.objects.first().pk}/delete/", {"post": "yes"}).status_code == 403


def test_the_admin_wears_the_campus_name_and_colour(client):
    Profile.objects.update_or_create(
        pk=1, defaults={"assistant_name": "SlugBot", "primary_colour": "#003c6c"}
    )
    page = client.get("/admin/login/").text
    assert "SlugBot" in page
    assert re.search(r"--color-primary-600: *#003c6c", page)
