import io
import json
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from broncobot.backups import tables
from broncobot.backups.archive import MANIFEST
from broncobot.bootstrap import install_presets
from corpus import embedding
from corpus.models import Document, Revision, StoredFile, Synonym
from corpus.search import search
from scraper.models import Scraper

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    said = io.StringIO()
    call_command(*map(str, arguments), stdout=said, stderr=said)
    return said.getvalue()


def everything():
    def rows(table):
        file = io.BytesIO()
        tables.dump(table, tables.columns(table), file)
        return sorted(file.getvalue().splitlines())

    renewed = {"corpus_revision", "corpus_vectorspace"}
    return {table: rows(table) for table in set(tables.existing()) - renewed}


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(members, manifest)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            archive.writestr(name, content)


@pytest.fixture
def backup(add_page, tmp_path):
    page = add_page("# Piscina\n\nThe pool opens at 6 a.m.\tBring a towel \\ señal 🏊.")
    StoredFile(document=page, name="pool.bin", content=bytes(range(256))).save()
    Scraper.objects.create(name="Feed", paused=True, sealed_secret="sealed")
    run("backup", tmp_path / "backup")
    return tmp_path / "backup"


def test_a_restore_brings_back_every_row_and_both_indexes(backup, add_page):
    before, epoch = everything(), Revision.current().epoch
    add_page("# Gym\n\nThe gym closes at midnight on weekdays.", "https://www.example.edu/gym")
    assert len(search("gym", rerank=False).hits) == 2
    assert "SECRET_KEY" not in run("restore", backup, "--force")
    assert everything() == before
    assert Revision.current().epoch != epoch
    assert [hit.title for hit in search("pool", rerank=False).hits] == ["Piscina"]
    assert backup.stat().st_mode & 0o077 == 0

    assert not embedding.is_complete(embedding.wanted_space())
    add_page("# Track\n\nThe track is lit until ten at night.", "https://www.example.edu/track")
    assert search("running after dark", rerank=False).mode == "hybrid"


def test_starter_pages_and_presets_may_be_overwritten_but_nothing_else_unasked(backup, settings):
    run("flush", "--noinput")
    install_presets()
    User.objects.create_superuser("admin")
    Synonym.objects.create(said="rec", means="recreation")
    with pytest.raises(CommandError, match=r"holds synonyms\..*--force"):
        run("restore", backup)
    Synonym.objects.all().delete()
    settings.SECRET_KEY = "another"
    assert "another SECRET_KEY" in run("restore", backup)
    assert Document.objects.get().title == "Piscina"


def test_a_damaged_file_changes_nothing(backup, add_page):
    add_page("# Gym\n\nThe gym closes at midnight on weekdays.", "https://www.example.edu/gym")
    before, whole = everything(), backup.read_bytes()
    flipped = bytearray(whole)
    flipped[whole.index(b"corpus_embedding") + 100] ^= 1
    for content in (b"", b"not a backup", whole[:-40], flipped):
        backup.write_bytes(content)
        with pytest.raises(CommandError, match="damaged"):
            run("restore", backup, "--force")
    for change, message in [
        (lambda members, manifest: members.pop("corpus_chunk"), "damaged"),
        (lambda members, manifest: members.update(corpus_document=b""), "refused"),
        (lambda members, manifest: members.update(scraper_scraper=b"nonsense\n"), "refused"),
        (lambda members, manifest: manifest["migrations"].append(["corpus", "9999_later"]), "newer"),
    ]:
        backup.write_bytes(whole)
        rewritten(backup, change)
        with pytest.raises(CommandError, match=message):
            run("restore", backup, "--force")
    assert everything() == before
    add_page("# Track\n\nIds carry on from where they were.", "https://www.example.edu/track")


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(CommandError, match="could not be written: No such file"):
        run("backup", tmp_path / "missing" / "backup")
