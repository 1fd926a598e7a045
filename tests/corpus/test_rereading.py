import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from corpus import readers, rereading, scans, tasks
from corpus.files import read_file
from corpus.ingest import ingest
from corpus.models import Chunk, Document, Origin, ScannedPage, State, StoredFile, Version
from corpus.outcomes import Outcome
from corpus.page import UnreadableError
from corpus.readers import recognition
from corpus.readers.pdf.pages import picture_of

from . import samples
from .samples import FEES

needs_recognition = pytest.mark.skipif(not recognition.is_installed(), reason="needs `make scans`")


def upload(content, name):
    (result,) = ingest(read_file(io.BytesIO(content), name), Origin.UPLOAD)
    return result


def as_an_older_reader_left_it(add_page, markdown, title, content=b""):
    document = add_page(markdown, "", Origin.UPLOAD, name="fees.xlsx", title=title, content=content)
    Document.objects.update(reader_version=0)
    return document


@pytest.mark.parametrize(("title", "kept"), [("Parking fees", "Parking fees"), ("secret", "fees")])
def test_a_stored_file_is_read_again_and_loses_what_it_hid(add_page, client, title, kept):
    def hide(book):
        book["A"].row_dimensions[4].hidden = True

    content = samples.xlsx(hide, A=[*FEES, ["secret", "pay"]])
    document = as_an_older_reader_left_it(add_page, "Car $231 secret pay", title, content)
    assert rereading.outdated().count() == 1
    tasks.read_outdated()
    document.refresh_from_db()
    assert (document.title, document.version, Version.objects.count()) == (kept, 1, 0)
    assert "$231" in Chunk.objects.get().text
    assert "secret" not in Chunk.objects.get().text + document.source
    assert client.get(f"/documents/{document.token}/file").status_code == 302
    assert not rereading.outdated().exists()


@pytest.mark.parametrize(
    ("content", "status"), [(samples.xlsx(A=FEES), 200), (b"broken", 302)], ids=["whole", "broken"]
)
def test_a_file_is_offered_again_only_once_it_is_known_to_hide_nothing(add_page, client, content, status):
    document = as_an_older_reader_left_it(add_page, "Car $231", "fees", content)
    tasks.read_outdated()
    assert client.get(f"/documents/{document.token}/file").status_code == status
    assert "$231" in Chunk.objects.get().text


def test_a_document_with_no_file_is_cleaned_again(add_page):
    as_an_older_reader_left_it(add_page, "A pass is $55. <!-- $99 -->", "Pass")
    Document.objects.update(text="A pass is $55. <!-- $99 -->", text_hash="old")
    Chunk.objects.update(text="A pass is $55. <!-- $99 -->")
    tasks.read_outdated()
    assert Chunk.objects.get().text == "A pass is $55."


def test_a_version_that_arrives_meanwhile_is_not_overwritten(add_page):
    seen = add_page("A pass is $55.")
    add_page("A pass is $60.")
    rereading.read_again(seen)
    assert Chunk.objects.get().text == "A pass is $60."


def photo(turn=0):
    def draw(canvas):
        canvas.setPageSize((400, 120))
        canvas.drawString(20, 80, "A locker costs $1,235.50 a year.")
        canvas.drawString(20, 40, "Pay by August 14, 2030.")

    image = picture_of(samples.drawn_pdf(draw), 1, 900).rotate(turn, expand=True)
    return samples.saved(lambda file: image.save(file, "PNG"))


@needs_recognition
def test_a_photo_is_recognised_in_the_background_once_and_marked(editor):
    content = photo(turn=90)
    told = editor.post(
        reverse("admin:corpus_document_add"),
        {"files": SimpleUploadedFile("lockers.png", content)},
        follow=True,
    ).text
    assert "Searchable now" not in told
    assert "Pages still to do: 1" in editor.get("/admin/").text
    tasks.read_scans()
    document = Document.objects.get()
    assert " ".join(document.text.split()).endswith(
        "A locker costs $1,235.50 a year. Pay by August 14, 2030."
    )
    assert document.title == "lockers (text recognised from a scan)"
    assert document.title in editor.get(reverse("admin:corpus_document_changelist")).text
    assert "Check its amounts" in editor.get(reverse("admin:corpus_document_change", args=[document.pk])).text
    assert "may have misread" in editor.get(document.link).text
    assert not scans.waiting().exists()
    assert upload(content, "lockers.png").outcome == Outcome.UNCHANGED
    assert not scans.waiting().exists()


@needs_recognition
def test_a_scan_that_cannot_be_recognised_is_given_up(db):
    upload(samples.scanned_pdf(), "a.pdf")
    upload(samples.scanned_pdf([None, "Typed text stays."]), "b.pdf")
    for file in StoredFile.objects.all():
        digest = scans._digest(bytes(file.content))
        ScannedPage.objects.create(digest=digest, number=1, document=file.document, tries=scans.MAX_TRIES)
    tasks.read_scans()
    tasks.read_scans()
    assert not scans.waiting().exists()
    assert "Typed text stays." in Document.objects.get(title="b", state=State.LIVE).text
    assert not Chunk.objects.filter(text__contains="being recognised").exists()


def test_without_recognition_a_scan_is_refused_and_a_partly_scanned_file_says_what_is_missing(monkeypatch):
    monkeypatch.setattr(recognition, "is_installed", lambda: False)
    with pytest.raises(UnreadableError, match="make scans"):
        readers.read(samples.scanned_pdf(), "a.pdf")
    warning = readers.read(samples.scanned_pdf(["Typed.", None, None, "Typed.", None]), "a.pdf").warning
    assert warning.startswith("Pages 2–3, 5 are scans or pictures, and words in a picture are not read.")


@pytest.mark.parametrize(("size", "cause"), [((8000, 8000), "pixels"), ((16, 16), "too small")])
def test_a_picture_past_the_limits_is_refused(size, cause):
    with pytest.raises(UnreadableError, match=cause):
        readers.read(samples.saved(lambda file: Image.new("1", size).save(file, "PNG")), "a.png")


def test_recognised_columns_of_prose_are_read_one_after_the_other():
    def line(side, n):
        left = 320 if side == "right" else 50
        return [f"{side} {'words ' * 6}", left, 100 + 14 * n, left + 240, 112 + 14 * n, 10]

    words = [line(side, n) for n in range(6) for side in ("left", "right")]
    assert [word[0][0] for word in recognition._in_reading_order(words)] == list("llllllrrrrrr")
