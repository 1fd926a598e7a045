import csv
import io
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.spreadsheets import csv_line
from campus.models import Profile
from chat.models import Answer, Feedback

NOON = datetime(2025, 3, 4, 20, tzinfo=UTC)
MARCH = "?start=2025-03-01&end=2025-03-31"
PAGES = [
    "/analytics",
    "/analytics.json",
    "/analytics.csv",
    "/analytics/log",
    "/analytics/log.csv",
    "/analytics/gaps",
]


@pytest.fixture(autouse=True)
def campus(db):
    Profile(pk=1, time_zone="America/Los_Angeles").save()


def stored(question="A question", status="answered", created_at=NOON, **fields):
    return Answer.objects.create(question=question, status=status, created_at=created_at, **fields)


def test_only_staff_get_in(client, django_user_model):
    student = django_user_model.objects.create_user("student")
    paths = [*PAGES, "/analytics/log.json", f"/analytics/log/{stored().public_id}"]
    for _ in ("anonymous", "signed in"):
        assert all(client.get(path)["Location"].startswith("/admin/login/") for path in paths)
        client.force_login(student, "django.contrib.auth.backends.ModelBackend")


def test_the_figures_add_up_the_period(editor):
    searched = {"tools": ["search_corpus"], "search_mode": "hybrid", "cited_urls": ["https://example.edu/a"]}
    liked = stored(total_ms=100, top_score=0.9, result_count=8, input_tokens=50, cost=0.25, **searched)
    stored(total_ms=200, top_score=0.5, result_count=4, withheld_count=2, output_tokens=7, **searched)
    disliked = stored(status="no_answer", total_ms=1200, created_at=NOON + timedelta(1))
    stored(status="running")
    stored(created_at=NOON - timedelta(30))
    Feedback.objects.create(answer=liked, helpful=True, created_at=NOON)
    Feedback.objects.create(answer=disliked, helpful=False, created_at=NOON)

    report = editor.get(f"/analytics.json{MARCH}").json()

    expected = {
        "questions": 3,
        "median_ms": 200,
        "p95_ms": 1100,
        "answered_share": 0.6667,
        "helpful_rate": 0.5,
    }
    expected |= {"top_score": 0.7, "result_count": 6, "withheld": 2, "input_tokens": 50, "cost": 0.25}
    assert {name: report["totals"][name] for name in expected} == expected
    assert [point["questions"] for point in report["series"][2:6]] == [0, 2, 1, 0]
    assert report["series"][3]["helpful_rate"] == 0.5
    assert (report["tools"], report["search_modes"]) == ({"search_corpus": 2}, {"hybrid": 2})
    assert report["most_cited"] == {"https://example.edu/a": 2}
    assert "1.1 s" in editor.get(f"/analytics{MARCH}").text
    rows = csv.DictReader(io.StringIO(editor.get(f"/analytics.csv{MARCH}").content.decode("utf-8-sig")))
    assert [row["questions"] for row in rows if row["group"] in ("totals", "most_cited")] == ["3", "2"]


def test_a_day_already_added_up_follows_later_changes(editor):
    def questions():
        return editor.get(f"/analytics.json{MARCH}").json()["totals"]["questions"]

    first = stored()
    assert questions() == 1
    stored()
    assert questions() == 2
    first.delete()
    assert questions() == 1


def test_one_day_is_shown_by_the_campus_hour_even_when_the_clocks_change(editor):
    stored(created_at=datetime(2025, 3, 10, 6, 30, tzinfo=UTC))
    series = editor.get("/analytics.json?start=2025-03-09&end=2025-03-09").json()["series"]
    assert len(series) == 23
    assert (series[-1]["start"], series[-1]["questions"]) == ("2025-03-09T23:00:00-07:00", 1)


@pytest.mark.parametrize(
    "query", ["days=0", "start=soon", "end=0001-01-01", "start=2025-03-02&end=2025-03-01"]
)
def test_a_bad_period_is_refused(editor, query):
    assert [editor.get(f"{path}?{query}").status_code for path in PAGES[:5]] == [400] * 5


@pytest.mark.parametrize("few", [1, 100], ids=["common words", "rare words"])
def test_the_log_is_searched_by_words_status_and_vote(editor, monkeypatch, few):
    monkeypatch.setattr("analytics.views.log.FEW_MATCHES", few)
    stored("Where are the permits sold?")
    Feedback.objects.create(answer=stored("Can I park?", "unsure", text="Buy a permit."), helpful=False)
    stored("Is there a gym?")

    def found(query):
        return {
            entry["question"] for entry in editor.get(f"/analytics/log.json{MARCH}&{query}").json()["entries"]
        }

    assert found("q=permit") == {"Where are the permits sold?", "Can I park?"}
    assert found("q=permit&status=unsure") == found("vote=down") == {"Can I park?"}
    assert editor.get("/analytics/log?q=%00").status_code == 400


def test_an_entry_shows_everything_as_text(editor):
    source = {"url": "javascript:x()", "link": "", "title": "Fees", "section": "", "passage": "The passage."}
    steps = [{"kind": "tool", "tool": "search_corpus", "ms": 5}]
    answer = stored("<script>x()</script>", text="The reply.", sources=[source], steps=steps)
    Feedback.objects.create(answer=answer, helpful=False, comment="The comment.")
    assert str(answer.public_id) in editor.get(f"/analytics/log{MARCH}").text
    page = editor.get(f"/analytics/log/{answer.public_id}").text
    for words in ("&lt;script&gt;", "search_corpus", "The passage.", "The reply.", "The comment."):
        assert words in page
    assert "<script>" not in page and "javascript:" not in page


def test_an_exported_question_is_not_a_formula_and_is_in_campus_time(editor):
    stored("=SUM(1,2)")
    with pytest.warns(Warning, match="asynchronous iterators"):
        text = b"".join(editor.get(f"/analytics/log.csv{MARCH}")).decode("utf-8-sig")
    [row] = csv.DictReader(io.StringIO(text))
    assert (row["question"], row["created_at"]) == ("'=SUM(1,2)", "2025-03-04 12:00:00-08:00")


@given(st.lists(st.text("=+-@\t\r\n ,;\"'a1"), min_size=1))
def test_no_cell_opens_as_a_formula_and_none_is_lost(cells):
    (read,) = csv.reader(io.StringIO(csv_line(cells), newline=""))
    for before, after in zip(cells, read, strict=True):
        assert after in (before, f"'{before}")
        assert not after.lstrip().startswith(tuple("=+-@"))
