import pytest

from chat import drafting, tasks
from chat.book import changes, entries
from chat.models import Category, CuratedAnswer, DailyUsage, Draft
from chat.standards.standard import standards
from corpus import lifecycle, localmodels
from corpus.models import Document, Origin
from tests.catching_up import catch_up

from ..conftest import PARKING, PARKING_URL, QUESTION

BOOK = "/admin/chat/curatedanswer/"
COST = "parking-permit-cost"
LIBRARY = "# Library hours\n\nThe library is open Monday to Friday from 8 am to 10 pm."


@pytest.fixture(autouse=True)
def few_questions(monkeypatch):
    """Each draft costs a search."""
    hashes = {key: changes._own_hashes()[key] for key in (COST, "parking-visitor", "library-hours")}
    monkeypatch.setattr(changes, "_own_hashes", lambda: hashes)


@pytest.fixture
def drafted(parking):
    catch_up()


def tools(reply):
    return [step["tool"] for step in reply["steps"]]


def row(editor, key=COST):
    rows = editor.get(BOOK, {"q": standards()[key].asks}).context["rows"]
    return next(row for row in rows if row["entry"].key == key)


def decide(editor, action, seen=None):
    form = {"action": action, "seen": seen or row(editor)["seen"]}
    return editor.post(f"{BOOK}{COST}/decide/", form, follow=True)


def test_a_rewording_is_answered_from_the_draft_with_no_search(student, drafted):
    reply = student.ask("what does a parking pass cost")
    assert (reply["status"], tools(reply)) == ("answered", ["answer_book"])
    assert "$231" in reply["answer"] and reply["sources"][0]["url"] == PARKING_URL
    assert reply["suggestions"] == ["Where can visitors park?"]
    assert "answer_book" not in tools(student.ask("How much is a parking permit for summer 2031?"))
    assert Draft.objects.get(key="library-hours").state == "silent"


def test_what_the_student_said_of_themselves_makes_another_question(student, drafted):
    first = student.ask("I am a staff member. Where can visitors park?")
    assert "answer_book" not in tools(student.ask(QUESTION, first["conversation"]))


def test_a_word_that_neither_the_question_nor_its_draft_has_is_searched_for(student, drafted):
    assert tools(student.ask("what does a parking pass cost")) == ["answer_book"]
    assert tools(student.ask("what does a laminated parking pass cost")) == ["search_corpus"]


def test_a_draft_never_outlives_its_text(student, drafted, add_page):
    add_page(PARKING.replace("$231", "$250"), PARKING_URL)
    assert tasks.pending() and "$250" in student.ask()["answer"]
    catch_up()
    reply = student.ask()
    assert tools(reply) == ["answer_book"] and "$250" in reply["answer"]

    lifecycle.erase(Document.objects.all())
    assert student.ask()["status"] == "no_answer"
    catch_up()
    assert "$250" not in str(list(Draft.objects.values()))


def test_only_what_a_change_could_affect_is_drafted_again(drafted, add_page):
    add_page(LIBRARY, "https://www.example.edu/library")
    changes.catch_up()
    assert list(Draft.objects.filter(due=True).values_list("key", flat=True)) == ["library-hours"]
    assert changes.waiting() == 1


def test_the_most_asked_goes_first(student, parking, monkeypatch):
    student.ask("Where can visitors park?")
    order = []
    monkeypatch.setattr(drafting, "_drafted", lambda key: order.append(key) or {})
    catch_up()
    assert order == ["parking-visitor", COST]


def test_starter_summaries_alone_are_not_drafted(drafted, add_page):
    lifecycle.erase(Document.objects.all())
    add_page(PARKING, PARKING_URL, Origin.STARTER)
    drafting.work()
    assert tasks.pending() == 0 and not Draft.objects.exists()
    add_page(LIBRARY, "https://www.example.edu/library")
    changes.catch_up()
    assert list(Draft.objects.filter(due=True).values_list("key", flat=True)) == ["library-hours"]


def test_cards_offer_only_what_has_a_good_answer(parking, client, add_page):
    hours = "When is the library open?"
    Category.objects.create(name="Basics", examples=f"{hours}\n{QUESTION}")
    catch_up()
    for page in ("/", "/chat"):
        assert QUESTION in client.get(page).text and hours not in client.get(page).text
    add_page(LIBRARY, "https://www.example.edu/library")
    catch_up()
    assert hours in client.get("/chat").text


def test_an_editor_approves_a_draft_and_switches_it_off(student, drafted, admin_client):
    assert admin_client.get(BOOK).context["answered"] == 2
    before = row(admin_client)["seen"]
    decide(admin_client, "approve:0")
    reply = student.ask()
    assert reply["mode"] == "curated" and "$231" in reply["answer"] and "Approved by" in reply["answer"]

    assert "changed after you opened" in decide(admin_client, "off", before).text
    decide(admin_client, "off")
    assert "answer_book" not in tools(student.ask())
    decide(admin_client, "on")
    assert student.ask()["mode"] == "curated"


def test_a_draft_that_is_switched_off_does_not_come_back_as_a_sure_answer(student, drafted, admin_client):
    decide(admin_client, "off")
    reply = student.ask()
    assert (reply["status"], tools(reply)) == ("unsure", ["search_corpus"])
    decide(admin_client, "on")
    assert student.ask()["status"] == "answered"


def test_pages_that_disagree_are_both_shown_with_no_search(student, parking, add_page):
    add_page(PARKING.replace("$231", "$198"), f"{PARKING_URL}/prices")
    catch_up()
    reply = student.ask("what does a parking pass cost")
    assert (reply["status"], tools(reply)) == ("unsure", ["answer_book"])
    assert "$231" in reply["answer"] and "$198" in reply["answer"]


def test_a_draft_made_without_the_reranker_is_not_given_once_that_is_back(student, parking, monkeypatch):
    def unavailable(*arguments):
        raise localmodels.ModelUnavailableError

    with monkeypatch.context() as patch:
        patch.setattr(localmodels, "relevance", unavailable)
        catch_up()
    reply = student.ask()
    assert (reply["status"], tools(reply)) == ("answered", ["search_corpus"])


def test_an_editor_picks_another_passage_or_corrects_the_draft(student, drafted, admin_client):
    assert (
        "$231"
        in admin_client.get(f"{BOOK}add/", {"standard": COST}).context["adminform"].form.initial["answer"]
    )
    offered = admin_client.get(f"{BOOK}{COST}/passages/", {"find": "visitors Lot K"}).context["rows"]
    decide(admin_client, f"pick:{offered[0]['chunk']}")
    assert "Lot K" in student.ask()["answer"]
    assert "Nothing was saved" in decide(admin_client, "pick:0").text


def test_a_viewer_decides_nothing(db, client, django_user_model):
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    client.force_login(viewer, "django.contrib.auth.backends.ModelBackend")
    assert client.get(BOOK).status_code == client.post(f"{BOOK}{COST}/decide/").status_code == 403
    assert not CuratedAnswer.objects.exists()


def test_a_language_model_drafts_within_half_of_the_budget(student, parking, use_model, settings):
    settings.LLM_DAILY_QUESTIONS = 2
    fake = use_model()
    catch_up()
    assert DailyUsage.objects.get().questions == Draft.objects.exclude(text="").count() == 1
    calls, reply = len(fake.seen), student.ask()
    assert (reply["mode"], tools(reply), len(fake.seen)) == ("model", ["answer_book"], calls)
    assert entries.answerable(DailyUsage.objects.get().day) == {COST, "parking-visitor"}
