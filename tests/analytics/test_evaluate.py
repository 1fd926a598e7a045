import json
import runpy

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from analytics.evaluation import references
from analytics.evaluation.marking import holds
from analytics.evaluation.questions import BadFileError, read_questions
from chat.models import Answer, Conversation, DailyUsage, RecentRequests
from tests.chat.conftest import PARKING_URL, QUESTION

from .judges import judging

RIGHT = {"question": QUESTION, "urls": [PARKING_URL], "answers": ["$231"], "tool": "search_corpus"}
WRONG = RIGHT | {"answers": ["$23"], "tool": "find_place"}
REFUSED = {"question": "Who coaches the volleyball team?", "facts": [["Ortega"]]}
ABSENT = {"kind": "absent", "question": "When is the observatory open to the public?"}


def test_wrong_answers_are_counted_apart_from_refusals_and_nothing_else_is_stored(
    parking, evaluate, client, monkeypatch
):
    run = evaluate([RIGHT, WRONG, REFUSED, ABSENT])
    expected = {"mrr": 1, "top3": 1, "found": 0.5, "context_recall": 1 / 3, "tool_selection": 0.5}
    expected |= {"right": 1 / 3, "precision": 0.5, "wrong": 0.25, "refused": 1 / 3, "absent_declined": 1}
    assert {name: run.figures[name] for name in expected} == pytest.approx(expected)
    assert [result.outcome for result in run.results.all()] == ["right", "wrong", "refused", "right"]
    assert not any(model.objects.exists() for model in (Answer, Conversation, DailyUsage, RecentRequests))
    assert "set.jsonl" not in client.get("/architecture").text, "too few questions to publish"
    monkeypatch.setattr("analytics.evaluation.FEWEST_PUBLISHED", 4)
    assert "set.jsonl" in client.get("/architecture").text


def test_a_known_gap_is_reported_and_does_not_gate(parking, evaluate, tmp_path):
    baseline = tmp_path / "baseline.json"
    evaluate([RIGHT], "--write-baseline", baseline)
    run = evaluate([RIGHT, WRONG | {"known_gap": True}], "--baseline", baseline)
    assert "q1 (known gap)" in run.printed and run.figures["right"] == 0.5
    with pytest.raises(CommandError, match=r"wrong went from 0.000 to 0.500"):
        evaluate([RIGHT, WRONG], "--baseline", baseline)
    baseline.write_text('{"faithfulness": {"value": 0.9}}')
    with pytest.raises(CommandError, match="faithfulness was not measured"):
        evaluate([RIGHT], "--baseline", baseline)


def test_a_language_model_judges_answers_outside_the_budget(parking, evaluate, use_model):
    use_model(judging(supported=[True, True, True, False], questions=[QUESTION] * 3))
    figures = evaluate([RIGHT]).figures
    assert (figures["faithfulness"], figures["relevancy"]) == pytest.approx((0.75, 1), abs=1e-3)
    use_model(judging(supported=[True], questions=[QUESTION], noncommittal=True))
    assert evaluate([RIGHT]).figures["relevancy"] == 0
    assert not DailyUsage.objects.exists()


def test_editors_read_rate_and_compare_runs(parking, evaluate, editor, admin_user, client, settings):
    before = evaluate([RIGHT])
    settings.SEARCH_VECTOR_WEIGHT = 0.5
    after = evaluate([WRONG], "--label", "fewer vectors")
    result = f"/admin/analytics/result/{after.results.get().pk}/change/"
    assert "$231" in editor.get(result).text
    client.force_login(admin_user, "django.contrib.auth.backends.ModelBackend")
    for rater, score in ((editor, 1), (editor, 2), (client, 5)):
        rater.post(result, {"score": score})
    assert editor.post(result, {"score": 6}).status_code == 400

    chosen = {"action": "compare", "_selected_action": [before.pk, after.pk]}
    page = editor.post("/admin/analytics/run/", chosen, follow=True).text
    for words in ("3.50 of 5, from 2", "-1.000 worse", "SEARCH_VECTOR_WEIGHT <strong>(differs)", QUESTION):
        assert words in page
    assert QUESTION in editor.get(f"/admin/analytics/result/?run__id__exact={after.pk}").text
    assert editor.post(f"/admin/analytics/run/{after.pk}/delete/", {"post": "yes"}).status_code == 302


@pytest.mark.skipif(not references.is_installed(), reason="needs the extra `evaluation`")
def test_reference_figures_tell_a_copy_from_a_rewording_from_another_subject():
    reference = "A parking permit costs $231 a semester."
    copy, reworded, other = (
        references.reference_marks(answer, reference)
        for answer in (f"{reference} [1]", "The parking pass is $231 a term.", "Owls hunt at night")
    )
    for name in ("rouge_l", "bleu", "bertscore"):
        assert copy[name] == pytest.approx(1, abs=1e-3) and copy[name] > reworded[name] > other[name]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n", "no questions"),
        (b'\n{"id": 1', "Line 2: Invalid JSON"),
        (b'{"id": 1, "question": "Why?"}', "needs `facts`"),
        (b'{"id": 1, "kind": "absent", "question": "\\u0000"}', "Line 1: question"),
        (b'{"id": 1, "kind": "absent", "question": "Why?"}\n' * 2, "used twice"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(db, evaluate, content, cause):
    with pytest.raises(CommandError, match=cause):
        evaluate(content)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    content = '\r\n{"ID": 7, "Kind": "Absent", "question": "¿Qué?"}\r\n\r\n'.encode(encoding)
    assert [(q.id, q.kind, q.question) for q in read_questions(content)] == [("7", "absent", "¿Qué?")]


@given(st.dictionaries(st.sampled_from(list(RIGHT | {"id": 1, "facts": 1})), st.text() | st.lists(st.text())))
def test_any_line_is_read_or_refused(line):
    try:
        assert len(read_questions(json.dumps(line).encode())) == 1
    except BadFileError as error:
        assert str(error).startswith("Line 1")


def test_facts_are_matched_as_the_outside_grader_matches_them(shared_data):
    mentions = runpy.run_path(shared_data.parent / "grade.py")["mentions"]
    texts = st.text("12,.$aB *[]’\xa0", max_size=4)

    @given(texts, st.sampled_from(["1", "$12", "a 1", "b", "2,1"]), texts)
    def agree(before, wanted, after):
        assert holds(before + wanted + after, [wanted]) == mentions(before + wanted + after, [wanted])

    agree()
