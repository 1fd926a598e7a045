"""No edit destroys, doubles or revives a document."""

from datetime import timedelta

import pytest
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from corpus import differences, history, lifecycle
from corpus.ingest import ingest, ingest_page
from corpus.models import Change, Document, Origin, State, StoredFile, Version
from corpus.page import Page

from . import samples
from .editing import LIST, SITE, choose, crawled, found, paste, prices, upload

V1, V2 = b"# Fees 2030\n\nA permit costs $100.", b"# Fees 2031\n\nA permit costs $200."
LONG = "Order a transcript online, or ask at the desk. " * 10


def new_version(editor, document, files, **fields):
    return upload(editor, files, f"?replace={document.pk}", **{"url": document.url} | fields)


@pytest.mark.parametrize(
    ("first", "fields", "second"),
    [
        ({"fees.md": V1}, {}, "fees.md"),
        ({"fees.md": V1}, {}, "Fees (1).md"),
        ({"fees.md": V1}, {"url": f"{SITE}/fees"}, "fees.md"),
        ({"all.zip": samples.zipped({"2030/fees.md": V1})}, {}, "fees.md"),
    ],
    ids=["same name", "second download", "with a URL, then without", "in a zip, then alone"],
)
def test_a_file_that_updates_another_is_asked_about_and_keeps_its_links(editor, first, fields, second):
    upload(editor, first, **fields)
    old = Document.objects.get()
    asked = upload(editor, {second: V2})
    assert "Fees 2030" in asked.text
    assert prices() == ["$100"]
    assert "must choose" in editor.get("/admin/").text
    assert "replaced the earlier version" in choose(editor, asked).text
    new = Document.objects.get()
    assert (new.pk, new.link, new.title, prices()) == (old.pk, old.link, "Fees 2031", ["$200"])


@pytest.mark.parametrize(("label", "left"), [("Keep both", ["$100", "$200"]), ("Do not add", ["$100"])])
def test_an_editor_may_keep_both_or_neither_and_answering_twice_does_no_more(editor, label, left):
    upload(editor, {"fees.md": V1})
    asked = upload(editor, {"fees.md": V2})
    choose(editor, asked, label)
    choose(editor, asked)
    assert prices() == left


@pytest.mark.parametrize("replaced", [0, 1])
@pytest.mark.parametrize(("suffix", "v1"), [("md", V1), ("csv", b"Item,Price\nA permit,$100")])
def test_a_new_version_ends_identical_copies_and_their_links_follow(editor, replaced, suffix, v1):
    upload(editor, {f"fees.{suffix}": v1})
    upload(editor, {f"prices.{suffix}": v1})
    both = list(Document.objects.order_by("pk"))
    new_version(editor, both[replaced], {"new.md": V2})
    assert prices() == ["$200"]
    assert all("$200" in editor.get(document.link, follow=True).text for document in both)


def test_a_replaced_copy_on_the_site_stays_out_until_the_site_says_something_new(editor):
    upload(editor, {"fees.md": V1})
    mine = Document.objects.get()
    crawled("/fees", "A permit costs $100.", title="Fees 2030")
    new_version(editor, mine, {"fees.md": V2})
    crawled("/fees", "A permit costs $100.", title="Fees 2030")
    assert prices() == ["$200"]
    assert crawled("/fees", "A permit costs $300.").state == State.LIVE


def test_an_uploaded_copy_of_a_page_does_not_outlive_that_text(editor):
    crawled("/fees", "A permit costs $100.", title="Fees 2030")
    upload(editor, {"saved.md": V1})
    crawled("/fees", "A permit costs $200.")
    assert prices() == ["$200"]


def test_a_file_with_a_starter_pages_address_replaces_it(editor):
    crawled("/fees", f"A permit costs $100. {LONG}", Origin.STARTER)
    choose(
        editor, upload(editor, {"a.pdf": samples.pdf(["A permit costs $200 a year."])}, url=f"{SITE}/fees")
    )
    lifecycle.retire_starter_pages()
    assert prices() == ["$200"]


def test_a_new_version_leaves_another_document_of_that_name_or_title_alone(editor):
    upload(editor, {"fees.md": V1, "handbook.md": b"# Handbook\n\nKayaks for hire."})
    fees = Document.objects.get(title="Fees 2030")
    new_version(editor, fees, {"handbook.md": V2})
    paste(editor, f"&replace={fees.pk}", title="Handbook", text="A permit costs $300.")
    assert (prices(), len(found("kayaks")), Document.objects.count()) == (["$300"], 1, 2)


def test_a_new_version_asks_before_it_takes_another_pages_address(editor):
    crawled("/fees", "A permit costs $50.")
    upload(editor, {"fees.md": V1})
    mine = Document.objects.get(origin=Origin.UPLOAD)
    asked = new_version(editor, mine, {"fees.md": V2}, url=f"{SITE}/fees")
    assert prices() == ["$100", "$50"]
    choose(editor, asked, "Replace Page /fees")
    assert (prices(), Document.objects.live().get().pk) == (["$200"], mine.pk)


@pytest.mark.parametrize("address", ["/transcripts.shtml#notice", "/transcripts.shtml"])
def test_a_notice_stands_beside_the_page_that_it_cites(editor, address):
    crawled("/transcripts.shtml", LONG)
    asked = paste(editor, title="Closed", text="The desk is closed on Friday.", url=SITE + address)
    assert "Page /transcripts.shtml" in asked.text
    choose(editor, asked)
    crawled("/transcripts.shtml", f"{LONG} It takes a week.")
    assert (found("Friday"), found("week")) == ([SITE + address], [f"{SITE}/transcripts.shtml"])
    assert Document.objects.under(f"{SITE}/transcripts.shtml").count() == 2


@pytest.mark.parametrize("origin", [Origin.SCRAPER, Origin.CORPUS])
def test_no_source_overwrites_an_upload_until_that_is_deleted(editor, origin):
    upload(editor, {"fees.md": V2}, url=f"{SITE}/fees")
    page = Page(V1.decode(), f"{SITE}/fees")
    assert "Fees 2031" in ingest_page(page, origin).reason
    assert prices() == ["$200"]
    lifecycle.delete(Document.objects.all())
    ingest_page(page, origin)
    assert (prices(), Document.objects.get(state=State.DELETED).title) == (["$100"], "Fees 2031")


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"fees.pdf": b"broken", "note.txt": b"Here it is."}, "is one file"),
        ({"fees.pdf": b"broken"}, "corrupt"),
    ],
)
def test_a_new_version_that_cannot_be_read_changes_nothing(editor, files, why):
    upload(editor, {"fees.md": V1})
    assert why in new_version(editor, Document.objects.get(), files).text
    assert (prices(), Document.objects.get().version) == (["$100"], 1)


def test_reloading_a_result_page_changes_nothing(editor):
    first = upload(editor, {"fees.md": V1})
    new_version(editor, Document.objects.get(), {"fees.md": V2})
    assert first.request["REQUEST_METHOD"] == "GET"
    editor.get(first.request["PATH_INFO"])
    assert "earlier version of it" in upload(editor, {"old.md": V1}).text
    assert prices() == ["$200"]


def test_the_second_of_two_editors_is_shown_the_firsts_change(editor, admin_client):
    paste(editor, title="Fees", text="A permit costs $100.")
    query = f"&replace={Document.objects.get().pk}"
    assert 'name="version" value="1"' in editor.get(f"{LIST}add/?way=paste{query}").text
    paste(admin_client, query, title="Permit fees", text="A permit costs $200.", version=1)
    page = paste(editor, query, title="Fees", text="A permit costs $300.", version=1).text
    for shown in (
        "admin changed this",
        "<del>$100.</del><ins>$200.</ins>",
        "$300",
        'name="version" value="2"',
    ):
        assert shown in page
    assert prices() == ["$200"]
    paste(editor, query, title="Fees", text="A permit costs $300.", version=2)
    assert prices() == ["$300"]


def test_a_choice_made_on_an_outdated_question_is_asked_again(editor):
    upload(editor, {"fees.md": V1})
    asked = upload(editor, {"fees.md": V2})
    new_version(editor, Document.objects.get(), {"fees.md": b"A permit costs $300."})
    again = choose(editor, asked)
    assert "changed meanwhile" in again.text
    assert prices() == ["$300"]
    choose(editor, again)
    assert prices() == ["$200"]


def test_an_editor_compares_versions_and_restores_one_with_its_file(editor):
    first = samples.pdf(["# Fees", "A permit costs $100 a year."])
    upload(editor, {"fees.pdf": first})
    document = Document.objects.get()
    for price in (200, 300):
        new_version(editor, document, {"fees.md": f"# Fees\n\nA permit costs ${price} a year.".encode()})
    address = f"{LIST}{document.pk}/history/"
    page = editor.get(address, {"from": 1, "to": 3}).text
    assert all(
        part in page for part in ("<del>$100</del><ins>$300</ins>", "Changed by eddie", "Added by eddie")
    )
    editor.post(address, {"restore": 1})
    assert (prices(), bytes(StoredFile.objects.get().content)) == (["$100"], first)
    editor.post(address, {"restore": 3})
    assert prices() == ["$300"]


@pytest.mark.parametrize("state", [State.LIVE, State.HIDDEN])
def test_a_deleted_document_comes_back_as_it_was(editor, state):
    upload(editor, {"fees.md": V1})
    Document.objects.update(state=state)
    document = Document.objects.get()
    editor.post(f"{LIST}{document.pk}/delete/", {"post": "yes"})
    assert (prices(), editor.get(document.link).status_code) == ([], 404)
    listed = [
        editor.get(LIST, query).context["cl"].result_count for query in ({}, {"state__exact": "deleted"})
    ]
    assert listed == [0, 1]
    editor.post(f"{LIST}{document.pk}/change/", {"do": "restore"})
    assert (Document.objects.get().state, len(prices())) == (state, state == State.LIVE)


def test_deleting_it_again_erases_it(editor):
    address = f"{LIST}{crawled('/a', 'Words.').pk}/delete/"
    editor.post(address, {"post": "yes"})
    assert "erased for good" in editor.get(address).text
    editor.post(address, {"post": "yes"})
    assert not Document.objects.exists()


@pytest.mark.parametrize(("days", "left"), [(89, (2, 1)), (91, (1, 0))])
def test_versions_and_deleted_documents_are_kept_for_90_days(db, days, left):
    crawled("/a", "One.")
    crawled("/a", "Two.")
    lifecycle.delete(Document.objects.filter(pk=crawled("/b", "Three.").pk))
    Change.objects.update(at=F("at") - timedelta(days))
    history.forget_old()
    assert (Document.objects.count(), Version.objects.count()) == left


@pytest.mark.parametrize(
    "text", ["If the sign-in page keeps loading, call 555-0100.", "This page has moved to the Help Desk."]
)
def test_what_an_editor_typed_is_never_junk(editor, text):
    assert "Searchable now" in paste(editor, title="Sign-in trouble", text=text).text


def test_an_unchanged_page_is_not_prepared_again_unless_the_readers_improve(db, monkeypatch):
    pages = [Page("Lockers are free.", f"{SITE}/{path}", "Lockers") for path in "ab"]
    ingest(pages, Origin.CORPUS)
    with monkeypatch.context() as patched:
        patched.delattr("corpus.preparing.clean")
        assert sorted(result.outcome for result in ingest(pages, Origin.CORPUS)) == ["duplicate", "unchanged"]
    monkeypatch.setattr("corpus.readers.VERSION", 999)
    ingest(pages, Origin.CORPUS)
    assert set(Document.objects.values_list("reader_version", "version")) == {(999, 1)}


TEXTS = st.lists(st.sampled_from(["a", "b", "<x>", " ", "\n"])).map("".join)


@given(TEXTS, TEXTS)
def test_a_difference_is_marked_exactly_when_there_is_one_and_stays_text(old, new):
    shown = differences.as_html(old, new)
    lines = [[line.split() for line in text.split("\n") if line.strip()] for text in (old, new)]
    assert ("<del>" in shown or "<ins>" in shown) == (lines[0] != lines[1])
    assert "<x>" not in shown
