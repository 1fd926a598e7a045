import pytest

from analytics import tasks
from analytics.models import LiveScore
from campus.models import Profile
from chat.models import Answer, DailyUsage
from tests.chat.fake_script import Say

from .judges import judging

TRACE = "ab" * 16
QUESTION = "How much is parking?"


@pytest.fixture(autouse=True)
def answer(db, settings):
    settings.BRONCOBOT_SCORED_SHARE = 1
    fields = {"text": "It is $231.", "sources": [{"passage": "Parking is $231."}], "trace_id": TRACE}
    return Answer.objects.create(question=QUESTION, status="answered", **fields)


def test_live_answers_are_scored_once_charted_and_sent_when_langfuse_takes_them(
    use_model, collector, settings, editor
):
    model = use_model(judging([True, False], [QUESTION]))
    for name, value in (collector.langfuse | {"LANGFUSE_SECRET_KEY": "revoked"}).items():
        setattr(settings, name, value)
    tasks.score_answers()
    assert not collector.scores
    settings.LANGFUSE_SECRET_KEY = "sk"
    tasks.score_answers()
    assert sorted(collector.scores.values()) == [
        (TRACE, "faithfulness", 0.5),
        (TRACE, "relevancy", pytest.approx(1)),
    ]
    assert len(model.seen) == 3 and DailyUsage.objects.get().dollars > 0
    assert editor.get("/analytics.json").json()["totals"]["faithfulness"] == 0.5


def test_scoring_leaves_the_last_of_the_budget_to_students(use_model, settings):
    model = use_model(judging([True], [QUESTION]))
    DailyUsage.objects.create(day=Profile.current().now().date(), dollars=settings.LLM_DAILY_DOLLARS * 0.9)
    tasks.score_answers()
    assert not model.seen


def test_only_the_sample_is_scored(use_model, settings):
    use_model(judging([True], [QUESTION]))
    settings.BRONCOBOT_SCORED_SHARE = 0.5
    Answer.objects.update(public_id="f" * 32)
    sampled = Answer.objects.create(question=QUESTION, status="answered", public_id="1" * 32)
    tasks.score_answers()
    assert LiveScore.objects.get().answer == sampled


def test_a_reply_that_cannot_be_read_gives_no_score_and_is_not_paid_for_twice(use_model):
    model = use_model(lambda seen: [Say("Looks fine to me!")])
    tasks.score_answers()
    tasks.score_answers()
    assert list(LiveScore.objects.values_list("faithfulness", "relevancy")) == [(None, None)]
    assert len(model.seen) == 2
