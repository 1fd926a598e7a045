import pytest

from analytics import tasks
from analytics.models import Gap, KeptQuestion
from chat.models import Answer, Conversation, CuratedAnswer, Feedback
from corpus import embedders, lifecycle
from corpus.embedders.local import LocalEmbedder
from corpus.models import Document
from tests.catching_up import settle
from tests.chat.conftest import QUESTION

KAYAK = "How much does it cost to rent a kayak?"
BOATHOUSE = "# Boathouse\n\n## Kayak rental\n\nIt costs $7 an hour to rent a kayak at the boathouse."


def catch_up():
    settle()
    tasks.update_gaps()


def listed(editor, state="open"):
    return [(gap.question, gap.times) for gap in editor.get(f"/analytics/gaps?state={state}").context["page"]]


def test_misses_are_grouped_by_meaning_and_ranked(editor):
    misses = ["Who teaches CS 1400?", KAYAK, "kayak rental price", "Who teaches CS 2400?", KAYAK]
    for question, status in zip(misses, ["no_answer", "unsure"] * 3, strict=False):
        Answer.objects.create(question=question, status=status)
    Answer.objects.create(question="Where is the gym?", status="answered")
    Feedback.objects.create(
        answer=Answer.objects.create(question="Is there a pool?", status="answered"), helpful=False
    )
    tasks.update_gaps()
    tasks.update_gaps()
    first, *others = listed(editor)
    assert first == (KAYAK, 3)
    assert sorted(others) == [
        ("Is there a pool?", 1),
        ("Who teaches CS 1400?", 1),
        ("Who teaches CS 2400?", 1),
    ]


def test_a_dismissed_gap_stays_dismissed_when_it_is_asked_again(editor):
    Answer.objects.create(question=KAYAK, status="no_answer")
    tasks.update_gaps()
    editor.post(f"/analytics/gaps/{Gap.objects.get().pk}", {"action": "dismiss"})
    Answer.objects.create(question=KAYAK, status="no_answer")
    tasks.update_gaps()
    assert (listed(editor), listed(editor, "dismissed")) == ([], [(KAYAK, 2)])


def test_staff_without_the_right_cannot_change_a_gap(client, django_user_model):
    viewer = django_user_model.objects.create_user("viewer", is_staff=True)
    client.force_login(viewer, "django.contrib.auth.backends.ModelBackend")
    assert client.post(f"/analytics/gaps/{Gap.objects.create().pk}", {"action": "dismiss"}).status_code == 403


@pytest.mark.usefixtures("parking")
def test_a_new_page_closes_a_gap_with_no_paid_call_and_it_can_be_kept(
    student, editor, add_page, use_model, evaluate
):
    assert student.ask(KAYAK)["status"] != "answered"
    catch_up()
    assert listed(editor) == [(KAYAK, 1)]
    model = use_model()
    add_page(BOATHOUSE, "https://www.example.edu/boathouse")
    catch_up()
    assert (listed(editor, "answered"), model.seen, Answer.objects.count()) == ([(KAYAK, 1)], [], 1)

    editor.post(f"/analytics/gaps/{Gap.objects.get().pk}", {"action": "keep"})
    chosen = {"action": "download", "_selected_action": KeptQuestion.objects.get().pk}
    kept = editor.post("/admin/analytics/keptquestion/", chosen).content
    assert evaluate(kept, "--no-judge").figures["right"] == 1


def test_asking_again_calls_no_paid_embedder(parking, monkeypatch):
    embedded = []
    monkeypatch.setattr(embedders, "PAID", ["local"])
    monkeypatch.setattr(LocalEmbedder, "query", lambda embedder, text: embedded.append(text))
    Answer.objects.create(question=QUESTION, status="no_answer")
    catch_up()
    assert Gap.objects.get().state == "answered" and not embedded


@pytest.mark.usefixtures("parking")
def test_the_answer_that_was_voted_down_does_not_close_its_gap(student, editor, add_page):
    reply = student.ask()
    assert reply["status"] == "answered"
    student.post("/api/feedback", {"answer": reply["id"], "helpful": False})
    add_page(BOATHOUSE, "https://www.example.edu/boathouse")
    catch_up()
    assert Gap.objects.get().checked_at and listed(editor) == [(QUESTION, 1)]
    CuratedAnswer.objects.create(examples=QUESTION, answer="It is now $250.", owner="Parking")
    catch_up()
    assert "It is now $250." in editor.get("/analytics/gaps?state=answered").text


def test_a_gap_goes_with_its_conversations(editor):
    Answer.objects.create(question=KAYAK, status="no_answer", conversation=Conversation.objects.create())
    tasks.update_gaps()
    assert listed(editor)
    Conversation.objects.all().delete()
    assert not listed(editor)
    tasks.summarise_days()
    assert not Gap.objects.exists()


def miss(*questions):
    for question in questions:
        Answer.objects.create(question=question, status="no_answer")
    catch_up()


@pytest.mark.parametrize(
    "pair",
    [
        ("When does the gym open?", "When does the gym close?"),
        ("How much is graduate tuition?", "How much is undergraduate tuition?"),
    ],
)
def test_opposites_are_different_gaps(student, editor, pair):
    miss(*pair)
    assert len(listed(editor)) == 2


def test_a_gap_opens_again_when_its_answer_goes_and_stays_open_when_reopened(student, editor, add_page):
    miss(KAYAK)
    add_page(BOATHOUSE, "https://www.example.edu/boathouse")
    catch_up()
    assert listed(editor, "answered")
    lifecycle.hide(Document.objects.all())
    catch_up()
    assert listed(editor)

    lifecycle.restore(Document.objects.all())
    catch_up()
    assert listed(editor, "answered")
    editor.post(f"/analytics/gaps/{Gap.objects.get().pk}", {"action": "reopen"})
    add_page("# Chess\n\nThe chess club meets on Fridays in the union.", "https://www.example.edu/chess")
    catch_up()
    assert listed(editor)
    add_page(BOATHOUSE.replace("$7", "$9"), "https://www.example.edu/boathouse")
    catch_up()
    assert listed(editor, "answered")


def test_a_gap_closes_only_when_every_wording_is_answered_and_can_be_searched_and_split(student, editor):
    other = "Who teaches beekeeping?"
    miss(KAYAK, KAYAK, other)
    gap = Gap.objects.earliest("pk")
    Gap.objects.latest("pk").misses.update(gap=gap)
    CuratedAnswer.objects.create(examples=KAYAK, answer="It is $7.", owner="Boathouse")
    catch_up()
    assert listed(editor) == listed(editor, "open&q=BEEKEEPING") == [(KAYAK, 3)]
    assert not listed(editor, "open&q=chess")

    mark = editor.get("/analytics/gaps").context["rows"][0][1][1][2]
    editor.post(f"/analytics/gaps/{gap.pk}", {"action": "split", "wording": mark})
    catch_up()
    assert (listed(editor), listed(editor, "answered")) == ([(other, 1)], [(KAYAK, 2)])
