"""`first-release.backup` was written by the first release, with one of everything that it stores."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission, User
from django.db import connection

from broncobot.backups import tables
from broncobot.backups.archive import MANIFEST
from campus.models import KINDS, Course
from chat.book.review import held
from chat.models import Conversation, CuratedAnswer
from corpus.models import Chunk, Document, StoredFile
from scraper.models import Run, Scraper
from tests.corpus.editing import LIST, SITE, choose, found, states, upload

from .test_backups import run

BACKUP = Path(__file__).with_name("first-release.backup")
DERIVED = {"corpus_embedding", "campus_extraction"}


def backed_up(table, column):
    with ZipFile(BACKUP) as archive:
        place = json.loads(archive.read(MANIFEST))["columns"][table].index(column)
        return [line.split("\t")[place] for line in archive.read(table).decode().splitlines()]


def tables_that_lost_rows():
    with ZipFile(BACKUP) as archive, connection.cursor() as cursor:
        for table in set(archive.namelist()) & set(tables.existing()) - DERIVED:
            cursor.execute(f"SELECT count(*) FROM {table}")
            if cursor.fetchone()[0] < len(archive.read(table).splitlines()):
                yield table


@pytest.mark.django_db(transaction=True)
def test_the_first_releases_backup_opens_whole_and_can_be_worked_on(client, settings):
    settings.SECRET_KEY = "a key for tests"
    migrations = tables.migrations()
    assert "SECRET_KEY" not in run("restore", BACKUP, "--force")
    assert tables.migrations() == migrations
    assert list(tables_that_lost_rows()) == []
    hashes = {str(each) for each in Chunk.objects.values_list("text_hash", flat=True)}
    assert hashes == set(backed_up("corpus_chunk", "text_hash"))

    guide = Document.objects.get(title="Kayak guide")
    assert found("kayak")[0].startswith(guide.link)
    assert bytes(StoredFile.objects.get(document=guide).content).startswith(b"%PDF")
    assert all(model.objects.live().exists() for model in KINDS.values())
    assert dict(Course.objects.live().values_list("code", "units")) == {"CS 1": "4", "CS 2": "3", "CS 9": "2"}
    assert CuratedAnswer.objects.get(owner="Recreation").answer and held() == []
    assert Scraper.objects.get(name="Site").credential.secret == "a token"
    conversation = Conversation.objects.earliest("pk")
    assert "$12 an hour" in client.get(f"/api/conversations/{conversation.token}").text

    eddie = User.objects.get(username="eddie")
    rights = Permission.objects.filter(content_type__app_label__in=("corpus", "campus", "scraper"))
    assert set(rights) <= set(Permission.objects.filter(group__user=eddie))
    client.force_login(eddie, "django.contrib.auth.backends.ModelBackend")
    pages = {entry.get_admin_url() for entry in LogEntry.objects.exclude(object_id=None)}
    pages |= {"/admin/", "/analytics", f"{LIST}{guide.pk}/history/"}
    assert [page for page in filter(None, pages) if client.get(page, follow=True).status_code != 200] == []

    choose(client, upload(client, {"Guide.md": b"A kayak costs $15.", "towels.md": b"A towel costs $2."}))
    assert "$15" in client.get(guide.link).text
    assert Document.objects.live().get(text__contains="towel").version == 2
    client.post(f"{LIST}prefix/", {"prefix": f"{SITE}/news", "do": "restore"})
    assert (states()["/news/pond"], states()["/news/wrong"]) == ("live", "hidden")
    waiting = Run.objects.get(status=Run.Status.REVIEW)
    client.post(f"/admin/scraper/run/{waiting.pk}/command/", {"command": "accept"})
    assert Document.objects.filter(title__startswith="Topic", state="retired").count() == 3
