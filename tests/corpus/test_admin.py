"""The admin's content screens, used as an editor uses them."""

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission, User

from corpus import readers, rendering
from corpus.ingest import ingest_page
from corpus.models import Document, Origin, State, StoredFile, VectorSpace
from corpus.page import Page

from . import editing, samples
from .editing import LIST, SITE, crawled, found, states


def upload(*args, **fields):
    return editing.upload(*args, **fields).text


def paste(*args, **fields):
    return editing.paste(*args, **fields).text


def test_editing_under_a_new_title_leaves_no_old_copy_and_stays_hidden(editor):
    paste(editor, title="Snow days", text="Classes stop.")
    old = Document.objects.get()
    editor.post(f"{LIST}{old.pk}/change/", {"do": "hide"})
    assert "Classes stop." in editor.get(f"{LIST}add/?way=paste&replace={old.pk}").text
    assert "stored but hidden" in paste(editor, f"&replace={old.pk}", title="Weather", text="Classes go on.")
    assert list(Document.objects.values_list("title", "state")) == [("Weather", State.HIDDEN)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"text": "a\0b"}, "Null characters"),
        ({"url": "javascript:alert(1)"}, "valid URL"),
        ({"text": "x" * 200_001}, "at most"),
    ],
    ids=["NUL", "not a web address", "too long"],
)
def test_a_bad_paste_is_sent_back_with_the_cause(editor, fields, message):
    assert message in paste(editor, **{"title": "Notice", "text": "Words."} | fields)
    assert not Document.objects.exists()


def test_a_pdf_is_cited_at_its_page_and_opens_in_the_browser(editor, client):
    content = samples.pdf(["# Guide", "Welcome to the parking guide."], ["## Fees", samples.FEES])
    upload(editor, {"guide.pdf": content})
    link = f"{Document.objects.get().link}/file"
    assert found("motorcycle")[0] == f"{link}#page=2"
    client.logout()
    StoredFile.objects.update(is_whole=False)
    assert client.get(link).url == link.removesuffix("/file")
    StoredFile.objects.update(is_whole=True)
    reply = client.get(link)
    assert (reply["Content-Type"], reply.content) == ("application/pdf", content)
    assert reply["Content-Disposition"].startswith("inline")


def test_each_file_of_an_upload_gets_its_own_outcome(editor, monkeypatch):
    upload(editor, {"guide.pdf": samples.pdf(["Bicycles park free."])})
    monkeypatch.setattr(readers, "MAX_FILE_BYTES", 10_000)
    archive = samples.zipped(
        {"a.md": "Skateboards are welcome.", "b.pdf": samples.pdf(["Locked."], encrypt="x")}
    )
    page = upload(editor, {"guide.pdf": b"broken", "big.txt": b"x" * 10_001, "more.zip": archive})
    for words in ("1 of 4 searchable now", "corrupt", "larger than 50 MB", "encrypted"):
        assert words in page
    assert len(found("bicycles")) == len(found("skateboards")) == 1


def test_an_editor_is_told_which_pages_of_an_upload_are_scans(editor):
    page = upload(editor, {"a.pdf": samples.scanned_pdf(["Kayaks for hire.", None, None])})
    assert "Pages 2–3 are scans" in page
    assert found("kayaks")


def test_a_url_belongs_to_one_uploaded_file(editor):
    assert "belongs to one file" in upload(editor, {"a.md": b"One.", "b.md": b"Two."}, url=f"{SITE}/a")
    upload(editor, {"a.md": b"Kayaks for hire."}, url=f"{SITE}/a")
    assert found("kayaks") == [f"{SITE}/a"]


def test_an_upload_never_runs_as_html(editor):
    attack = b"<script>alert(1)</script>,[x](javascript:alert(1))\n<img src=x onerror=alert(1)>,b"
    upload(editor, {"a.csv": attack, "b.md": attack + b" again"})
    for document in Document.objects.all():
        page = editor.get(document.link).text
        assert "&lt;img src=x" in page
        assert not any(live in page for live in ("<script>alert", "<img src=x", 'href="javascript'))
    StoredFile.objects.update(is_whole=True)
    download = editor.get(f"{Document.objects.get(file__name='a.csv').link}/file")
    assert download["Content-Type"] == "application/octet-stream"
    assert download["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("state", [State.HIDDEN, State.RETIRED])
def test_a_document_out_of_answers_has_no_page_or_file(editor, state):
    upload(editor, {"a.csv": b"a,b\n1,2"})
    StoredFile.objects.update(is_whole=True)
    links = [Document.objects.get().link + ending for ending in ("", "/file")]
    assert [editor.get(link).status_code for link in links] == [200, 200]
    Document.objects.update(state=state)
    assert [editor.get(link).status_code for link in links] == [404, 404]


def test_a_long_documents_parts_show_every_row_once(editor, monkeypatch):
    monkeypatch.setattr(rendering, "CHUNKS_A_PART", 2)
    upload(editor, {"rooms.csv": ("Room,Seats\n" + "".join(f"R{n},many\n" for n in range(150))).encode()})
    pages = [editor.get(f"{Document.objects.get().link}?part={n}").text for n in (1, 2)]
    assert all("<th>Room</th>" in page for page in pages)
    assert {"".join(pages).count(f"<td>R{n}</td>") for n in range(150)} == {1}


@pytest.mark.parametrize("address", [LIST, "/admin/corpus/chunk/"])
@pytest.mark.parametrize("words", ["kayaks", '"for hire"', "example.edu/boats", f"{SITE}/boats"])
def test_the_lists_are_searched_by_text_and_by_address(editor, address, words):
    crawled("/boats", "Kayaks for hire.")
    crawled("/bikes", "Hire a bike for a day.")
    page = editor.get(address, {"q": words}).text
    assert "Kayaks for hire." in page
    assert "Scraper" in page
    assert "/bikes" not in page


def test_a_hidden_page_stays_hidden_after_a_crawl_until_it_is_restored(editor):
    chosen = {"_selected_action": [crawled("/boats", "Kayaks for hire.").pk]}
    editor.post(f"{LIST}?state__exact=live", {"action": "hide", **chosen})
    crawled("/boats", "Kayaks for hire again.")
    assert found("kayaks") == []
    editor.post(LIST, {"action": "restore", **chosen})
    assert found("kayaks") == [f"{SITE}/boats"]
    assert list(LogEntry.objects.order_by("pk").values_list("change_message", flat=True)) == [
        "Hid it.",
        "Restored it.",
    ]


def test_deleting_a_page_hands_its_text_to_an_identical_copy(editor):
    first, _ = (ingest_page(Page("# Boats\n\nKayaks.", SITE + path), Origin.CORPUS) for path in ("/a", "/b"))
    choice = {"action": "delete_selected", "_selected_action": [first.document_id]}
    assert "Boats" in editor.post(LIST, choice).text
    editor.post(LIST, choice | {"post": "yes"})
    assert found("kayaks") == [f"{SITE}/b"]


def test_one_click_retires_the_starter_pages(editor):
    crawled("/summary", "Dated.", Origin.STARTER)
    assert "Retire them now" in editor.get("/admin/").text
    assert editor.get(f"{LIST}retire_starters/").status_code == 405
    assert "Retire them now" not in editor.post(f"{LIST}retire_starters/", follow=True).text
    assert states() == {"/summary": "retired"}


def test_a_failing_embedder_is_announced_to_editors_only(editor):
    VectorSpace.objects.create(provider="gemini", model="m", error="The key was refused.")
    assert "The key was refused." in editor.get(LIST).text
    editor.logout()
    assert "The key was refused." not in editor.get("/admin/login/").text


def test_staff_who_may_only_look_can_change_nothing(editor):
    user = User.objects.get()
    user.groups.clear()
    user.user_permissions.add(Permission.objects.get(codename="view_document"))
    page = f"{LIST}{crawled('/a', 'Words.').pk}/change/"
    attempts = [
        (page, {"do": "hide"}),
        (f"{LIST}prefix/", {"prefix": SITE, "do": "delete"}),
        (f"{LIST}add/?way=paste", {"title": "a", "text": "b"}),
        (f"{LIST}retire_starters/", {}),
    ]
    assert editor.get(page).status_code == 200
    assert [editor.post(*attempt).status_code for attempt in attempts] == [403] * 4
