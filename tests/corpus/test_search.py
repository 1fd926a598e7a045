import shutil

import pytest
from django.utils import timezone
from rank_bm25 import BM25Okapi

from corpus import embedding, lifecycle
from corpus.ingest import ingest
from corpus.language.words import terms
from corpus.models import Document, Origin, PrefixRule, Synonym
from corpus.page import Page
from corpus.search import index, keywords, read_on, search

SITE = "https://www.example.edu"
PAGES = {
    "housing": "# Residence halls\n\nHousing opens on March 3. A shared room is $5,200 a semester.",
    "parking": "# Parking\n\nA semester permit costs $180. Citations can be appealed within 21 days.",
    "library": "# Library\n\nThe library is open from 8 a.m. to 10 p.m. Laptops can be borrowed for a week.",
    "cs/2400": "# CS 2400\n\nData structures. Lists, trees and graphs.",
    "cs/2600": "# CS 2600\n\nSystems programming. Files, signals and processes.",
    "aid": "# Financial aid\n\nScholarships and grants are paid ten days before classes begin.",
}


@pytest.fixture
def site(db):
    add(**PAGES)


def add(**pages):
    ingest([Page(text, f"{SITE}/{path}") for path, text in pages.items()], Origin.CORPUS)
    embedding.embed_pending()


def best(query, **options):
    return search(query, **options).hits[0].url.removeprefix(f"{SITE}/")


@pytest.mark.parametrize("code", ["CS 2400", "cs2400", "CS-2400"])
def test_a_course_code_matches_however_it_is_spelt(site, code):
    assert best(f"what is {code} about") == "cs/2400"


@pytest.mark.parametrize(
    ("question", "page"),
    [
        ("can I bring my car", "parking"),
        ("dorm prices", "housing"),
        ("scholarshps", "aid"),
        ("¿A qué hora abre la biblioteca?", "library"),
    ],
)
def test_other_words_slang_typos_and_spanish_find_the_page(site, question, page):
    assert best(question) == best(question, rerank=False) == page


@pytest.mark.parametrize(
    ("typed", "searched"),
    [
        ("Hi there! I was wondering if the library lends laptops. Thanks!", "the library lends laptops."),
        ("hello, I would like to get some information about parking", "parking"),
        ("Can you tell me when housing opens?", "when housing opens?"),
        ("Where can I get help with parking?", "Where can I get help with parking?"),
        ("Hello!", "Hello!"),
    ],
)
def test_greetings_and_courtesies_are_not_searched_for(site, typed, searched):
    assert search(typed, rerank=False).query == searched


def test_a_keyword_finds_a_word_derived_from_it(site):
    add(office="# Room 12\n\nYour advisor sits here.")
    found = search("advise", rerank=False).hits[0]
    assert (found.title, found.signals["bm25"]) == ("Room 12", 1)


def test_a_real_word_that_the_site_lacks_is_not_respelt(site):
    assert search("giants").query == "giants"


def test_an_answer_is_more_confident_than_a_miss(site):
    assert search("How much is a parking permit?").hits[0].confidence == "HIGH"
    assert search("When does the falconry team practise?").hits[0].confidence == "LOW"


def test_there_are_at_most_two_hits_a_page_in_falling_order(site):
    add(
        rules="# Rules\n\n"
        + "\n\n".join(f"## Rule {n}\n\n{'A permit must be shown. ' * 25}" for n in range(9))
    )
    hits = search("permit", limit=5).hits
    assert (len(hits), [hit.title for hit in hits].count("Rules")) == (5, 2)
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert all(len(hit.text) <= 1500 for hit in hits)


def test_reading_on_gives_the_rest_of_a_live_page(add_page):
    document = add_page(
        "# Guide\n\n" + "\n\n".join(f"## Step {n}\n\n{'Do this next. ' * 40}" for n in range(4))
    )
    assert [hit.section for hit in read_on(document.pk, 2)] == ["Guide > Step 2", "Guide > Step 3"]
    lifecycle.hide(Document.objects.all())
    assert read_on(document.pk, 0) == []


def test_the_current_year_beats_an_old_one_unless_that_is_asked_for(db):
    add(a="# Tuition 2011\n\nTuition is $2,000.", b=f"# Tuition {timezone.now().year}\n\nTuition is $9,000.")
    assert (best("How much is tuition?"), best("How much was tuition in 2011?")) == ("b", "a")


def test_an_editors_synonym_and_section_rules_count(site):
    Synonym.objects.create(said="the stacks", means="library")
    assert best("is the stacks any good") == "library"
    add(east="# Lockers\n\nEast lockers are free.", west="# Lockers\n\nWest lockers are free.")
    second = search("are lockers free").hits[1].url
    PrefixRule.objects.create(prefix=second, effect=PrefixRule.Effect.PREFER)
    assert search("are lockers free").hits[0].url == second


def test_the_weights_can_be_set(site, settings):
    before = search("parking permit", rerank=False).hits[0].signals["blend"]
    settings.SEARCH_KEYWORD_WEIGHT = 0
    assert search("parking permit", rerank=False).hits[0].signals["blend"] < before


@pytest.mark.parametrize(
    "query", ["", "the of", "\0", "' OR 1=1 --", "a:b AND (", "%s %(x)s", "x" * 2000, "🐎"]
)
def test_any_query_is_only_text(site, query):
    assert search(query).mode.startswith(("hybrid", "keyword"))


def test_keyword_order_agrees_with_the_reference_bm25(db):
    texts = {str(n): "fee " * (n % 3) + "waiver " * (n == 4) + "other " * (n + 1) for n in range(9)}
    texts |= {f"x{n}": f"nothing here {n}" for n in range(20)}
    ingest([Page(text, f"{SITE}/{path}/a.html", "T") for path, text in texts.items()], Origin.CORPUS)
    chunks = list(Document.objects.order_by("pk").values_list("chunks__pk", "text"))
    reference = BM25Okapi([["t", "folder", *terms(text)] for _, text in chunks], k1=1.2, b=0.75)
    scores = reference.get_scores(["fee", "waiver"])
    expected = [chunks[n][0] for n in scores.argsort()[::-1][:4]]
    assert keywords.Keywords(index.catch_up(), search("fee waiver").asked).best(4) == expected


def test_removed_text_does_not_crowd_out_the_nearest_live_chunks(db):
    add(**{f"old/{n}": f"Parking permit notice {n}" for n in range(130)}, kept="The cafe sells tea.")
    lifecycle.retire(Document.objects.under(f"{SITE}/old"))
    assert best("parking permit") == "kept"


@pytest.mark.parametrize("damage", ["deleted", "overwritten", "emptied"])
def test_a_damaged_index_is_rebuilt(site, settings, monkeypatch, damage):
    folder = settings.BRONCOBOT_HOME / "index"
    monkeypatch.setattr(index, "_latest", None)  # as after a restart
    if damage == "deleted":
        shutil.rmtree(folder)
    for path in folder.rglob("*.idx"):
        content = path.read_bytes()
        path.write_bytes(b"" if damage == "emptied" else b"\xff" * 8 + content[8:])
    assert search("laptops", rerank=False).hits[0].signals["coverage"] == pytest.approx(1)
