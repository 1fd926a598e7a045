import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus import embedding, lifecycle, presets
from corpus.addresses import page_key
from corpus.boilerplate import Boilerplate
from corpus.cleaning import clean
from corpus.embedders.local import LocalEmbedder
from corpus.ingest import ingest, ingest_page
from corpus.markup import tidy
from corpus.models import Chunk, Document, Origin, PrefixRule, State
from corpus.outcomes import Outcome
from corpus.page import Page
from corpus.search import search

SITE = "https://www.example.edu"
TOPICS = ["parking", "housing", "dining", "library", "tutoring", "careers"]


def framed(topic, body=None):
    body = body or f"## Hours\n\nThe {topic} desk opens at nine."
    return Page(
        f"* [Give](/give)\n* [Visit](/visit)\n\nSearch this site\n\n# {topic.title()}\n\n{body}\n\n"
        "Copyright Example University\n\n[Privacy](/privacy)",
        f"{SITE}/{topic}",
    )


def outcomes(*pages):
    return sorted(result.outcome for result in ingest(pages, Origin.CORPUS))


def found(query):
    return [hit.url for hit in search(query, rerank=False).hits]


@pytest.mark.parametrize("second_process_from", [1, 500])
def test_navigation_and_footer_are_learned_and_repeated_content_stays(db, monkeypatch, second_process_from):
    monkeypatch.setattr("corpus.ingest.SECOND_PROCESS_FROM", second_process_from)
    monkeypatch.setattr("corpus.ingest.BATCH", 2)
    outcomes(*map(framed, TOPICS))
    assert Document.objects.count() == len(TOPICS)
    assert (
        Document.objects.get(title="Dining").text == "# Dining\n\n## Hours\n\nThe dining desk opens at nine."
    )


def test_pages_that_came_one_at_a_time_lose_their_navigation_too(db):
    for topic in TOPICS:
        outcomes(framed(topic))
    assert not Document.objects.filter(text__contains="Copyright").exists()


def test_running_again_changes_and_embeds_nothing(db, monkeypatch):
    outcomes(*map(framed, TOPICS))
    embedding.embed_pending()
    before = list(Chunk.objects.order_by("pk").values())
    monkeypatch.delattr(LocalEmbedder, "documents")
    assert set(outcomes(*map(framed, TOPICS))) == {Outcome.UNCHANGED}
    assert embedding.embed_pending()
    assert list(Chunk.objects.order_by("pk").values()) == before


def test_a_new_version_replaces_the_old_at_once(db):
    outcomes(Page("# Fees\n\nThe fee is paid by cheque.", f"{SITE}/fees"))
    assert found("cheque")
    assert outcomes(Page("# Fees\n\nThe fee is paid online.", f"{SITE}/fees")) == [Outcome.CHANGED]
    assert (found("cheque"), found("online")) == ([], [f"{SITE}/fees"])


@pytest.mark.parametrize(
    "spelling",
    ["http://example.edu/aid", f"{SITE}/~aid/", f"{SITE}/%7eaid/index.shtml", f"{SITE}/Aid?utm_id=1#top"],
)
def test_spellings_of_an_address_are_one_page(db, spelling):
    assert page_key(spelling) == page_key(f"{SITE}/aid")
    assert outcomes(Page("Grants.", spelling), Page("Grants.", f"{SITE}/aid")) == ["added", "duplicate"]
    assert Document.objects.get().url == f"{SITE}/aid"


@pytest.mark.parametrize("remove", [lifecycle.delete, lifecycle.retire])
def test_a_copy_is_merged_and_takes_over_when_the_original_goes(db, remove):
    text = "# Lockers\n\nLockers are free."
    assert outcomes(Page(text, f"{SITE}/a"), Page(text, f"{SITE}/b")) == ["added", "duplicate"]
    assert found("lockers") == [f"{SITE}/a"]
    remove(Document.objects.filter(url=f"{SITE}/a"))
    assert found("lockers") == [f"{SITE}/b"]


def test_a_copy_keeps_its_text_when_the_original_changes(db):
    outcomes(Page("Lockers are free.", f"{SITE}/a", "T"), Page("Lockers are free.", f"{SITE}/b", "T"))
    outcomes(Page("Towels cost a dollar.", f"{SITE}/a", "T"))
    assert found("lockers") == [f"{SITE}/b"]


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("This page will redirect you to <https://www.example.edu/new>.", Outcome.SKIPPED),
        ("# Sign in\n\nUsername\n\nPassword", Outcome.SKIPPED),
        ("![](logo.png)", Outcome.SKIPPED),
        ("The pool is closed today.", Outcome.ADDED),
        ("The cashier has moved to Room 12.", Outcome.ADDED),
        ("# Login help\n\nForgot your password? Call 555-0100.", Outcome.ADDED),
    ],
)
def test_stubs_are_dropped_and_short_notices_kept(db, text, outcome):
    assert outcomes(Page(text, f"{SITE}/page")) == [outcome]


def test_links_survive_with_absolute_addresses(add_page):
    add_page(
        "# Forms\n\nUse the [petition](../forms/petition.pdf) or [write](mailto:a@example.edu).",
        f"{SITE}/a/b",
    )
    (hit,) = search("petition").hits
    assert f"[petition]({SITE}/forms/petition.pdf) or write (a@example.edu)" in hit.markdown


def test_a_hidden_page_stays_hidden_and_a_retired_one_returns(db):
    outcomes(framed("parking"), framed("housing"))
    lifecycle.hide(Document.objects.filter(title="Parking"))
    lifecycle.retire(Document.objects.filter(title="Housing"))
    assert found("desk") == []
    outcomes(framed("parking", "A new desk."), framed("housing"))
    assert found("desk") == [f"{SITE}/housing"]


def test_a_rule_hides_pages_that_arrive_later(db):
    PrefixRule.objects.create(prefix=f"{SITE}/old", effect=PrefixRule.Effect.HIDE)
    outcomes(Page("One.", f"{SITE}/old/page"), Page("Two.", f"{SITE}/older"))
    assert Document.objects.get(state=State.LIVE).url == f"{SITE}/older"


def test_a_bad_address_fails_alone(db):
    assert outcomes(Page("Text.", "javascript:alert(1)"), Page("Te\0xt.", f"{SITE}/a")) == ["added", "failed"]


def test_starter_pages_answer_until_they_are_retired(db):
    presets.install()
    assert Document.objects.live().count() >= 20
    assert found("parking permit price")[0].startswith("https://www.cpp.edu/parking")
    ingest_page(Page("Real page.", "https://www.cpp.edu/parking"), Origin.CORPUS)
    lifecycle.retire_starter_pages()
    assert Document.objects.live().get().origin == Origin.CORPUS


@given(st.lists(st.sampled_from([*'[]()!#*|<>-\\"\n ', "a", "http://", "mailto:", "//[", "\0"])).map("".join))
def test_cleaning_takes_any_markup_and_invents_no_link(markdown):
    cleaned = clean(Page(tidy(markdown), f"{SITE}/a"), Boilerplate.learn([markdown]))
    assert cleaned.title
    assert "\0" not in cleaned.text
    assert cleaned.text.count("](") <= tidy(markdown).count("]")


def test_menus_under_a_window_title_go_and_the_title_names_the_page_and_its_site(db):
    menus = "\n\n".join(["Search the site", "Toggle menu", "## Main menu", f"* [Apply]({SITE}/apply)"] * 2)
    pages = [
        Page(f"# Hall {n} | Housing | Example State\n\n{menus}\n\nHall {n} has {n}0 rooms.", f"{SITE}/{n}")
        for n in range(1, 7)
    ]
    ingest(pages, Origin.CORPUS)
    hall = Document.objects.get(url=f"{SITE}/2")
    assert (hall.title, hall.site, hall.text) == ("Hall 2", "Housing", "# Hall 2\n\nHall 2 has 20 rooms.")
