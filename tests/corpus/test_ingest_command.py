import io
import os

import pytest
from django.core.management import CommandError, call_command

from corpus import files
from corpus.models import Document, Origin, State

from . import samples

pytestmark = pytest.mark.django_db


@pytest.fixture
def ingest(tmp_path):
    def run(written, *paths):
        for name, content in written.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
        call_command(
            "ingest", *(tmp_path / path for path in paths or [""]), stdout=run.output, stderr=run.output
        )
        return run.output.getvalue().splitlines()[-1]

    run.output = io.StringIO()
    return run


def titles():
    return sorted(Document.objects.live().values_list("title", flat=True))


def test_a_folder_of_every_type_is_read_and_a_second_run_changes_nothing(ingest):
    folder = {
        "a.md": b"# Markdown\n\nOne.",
        "Text.TXT": b"Two.",
        "web/c.html": b"<h1>Web</h1><p>Three.</p>",
        "d.pdf": samples.pdf(["# Portable", "Four is the number of this file."]),
        "e.docx": samples.docx("# Word", "Five."),
        "Commas.csv": b"a,b\n6,6",
        "Sheet.xlsx": samples.xlsx(Fees=samples.FEES),
        "g.zip": samples.zipped({"in/g.md": "# Zipped\n\nEight.", "__MACOSX/._g.md": "junk"}),
        "h.tar.xz": samples.tarred({"./h.md": b"# Tarred\n\nNine.", "index.json": b"{}"}, "xz"),
        ".git/notes.md": b"Not content.",
    }
    assert ingest(folder) == "9 added, 0 changed, 0 unchanged, 0 duplicate, 1 skipped, 0 failed"
    assert titles() == ["Commas", "Markdown", "Portable", "Sheet", "Tarred", "Text", "Web", "Word", "Zipped"]
    assert ingest({}) == "0 added, 0 changed, 9 unchanged, 0 duplicate, 1 skipped, 0 failed"


def test_bad_files_are_listed_with_causes_and_stop_nothing(ingest, tmp_path):
    os.mkfifo(tmp_path / "pipe.md")
    written = {"a.pdf": b"%PDF-1.4 broken", "b.zip": b"PK broken", "c.md": b"# Good\n\nKept."}
    assert ingest(written, *written, "absent.md", "pipe.md").endswith("4 failed")
    for line in (
        "a.pdf. It is corrupt",
        "b.zip. It is corrupt",
        "absent.md. It cannot be opened",
        "ordinary file",
    ):
        assert line in ingest.output.getvalue()
    assert titles() == ["Good"]


def test_the_scanned_pages_of_a_pdf_are_named(ingest):
    assert ingest({"a.pdf": samples.scanned_pdf(["Permits are sold online.", None])}).startswith("1 added")
    assert "a.pdf. Page 2 is a scan" in ingest.output.getvalue()


def test_files_that_share_a_name_stay_apart_and_each_is_updated_however_it_is_reached(ingest):
    ingest({"fall/dates.md": b"# Fall\n\nAugust."}, "fall/dates.md")
    ingest({"spring/dates.md": b"# Spring\n\nJanuary."}, "spring/dates.md")
    assert ingest({"fall/dates.md": b"# Autumn\n\nSeptember."}).startswith("0 added, 1 changed, 1 unchanged")
    assert titles() == ["Autumn", "Spring"]


@pytest.mark.parametrize(("name", "pack"), [("a.zip", samples.zipped), ("a.tgz", samples.tarred)])
@pytest.mark.parametrize(
    ("limit", "cause"), [("MAX_UNPACKED_BYTES", "unpacks to more"), ("MAX_MEMBERS", "holds more")]
)
def test_an_archive_past_a_limit_changes_nothing(ingest, monkeypatch, name, pack, limit, cause):
    ingest({name: pack({"a.md": b"# Old\n\nText."})})
    monkeypatch.setattr(files, limit, 20)
    with pytest.raises(CommandError, match="Nothing could be read"):
        ingest({name: pack({"a.md": b"# New\n\nText."} | {f"{n}.md": b"More." for n in range(30)})})
    assert cause in ingest.output.getvalue()
    assert titles() == ["Old"]


def test_starter_pages_retire_only_once_something_is_stored(ingest, add_page):
    starter = add_page("# Summary\n\nDated.", origin=Origin.STARTER)
    with pytest.raises(CommandError, match="No files"):
        ingest({})
    assert titles() == ["Summary"]
    ingest({"a.md": b"# Real\n\nText."})
    starter.refresh_from_db()
    assert starter.state == State.RETIRED


def test_a_file_name_that_is_not_utf8_is_still_read(ingest):
    assert ingest({os.fsdecode(b"caf\xe9.md"): b"# Cafe\n\nOpen."}).startswith("1 added")
