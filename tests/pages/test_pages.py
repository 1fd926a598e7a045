import gzip
from datetime import UTC, date, datetime

import pytest
from django.template.loader import render_to_string
from icalendar import Calendar

from campus.models import Profile
from chat.models import Answer, Category, Conversation, Feedback

from . import samples

KEY = "a-visitor-key-of-enough-length"


@pytest.fixture
def student(db, client):
    Profile(pk=1, time_zone="America/Los_Angeles").save()
    client.cookies["visitor"] = KEY
    return client


def test_the_home_page_counts_the_corpus_as_it_is_now(student, add_page):
    assert "<dt>Pages</dt><dd>0</dd>" in student.get("/").text
    add_page("# Library\n\nThe library lends laptops for a week at a time to any enrolled student.")
    assert "<dt>Pages</dt><dd>1</dd>" in student.get("/").text


def test_an_editors_category_card_is_on_the_chat_and_in_the_widget(student):
    Category.objects.create(name="Horses", examples="When is the horse show?")
    for address in ("/chat", "/widget"):
        assert 'value="When is the horse show?"' in student.get(address).text


@pytest.mark.parametrize("address", ["/", "/chat", "/architecture", "/no-such-page"])
def test_pages_have_the_strict_policy(student, address):
    policy = student.get(address)["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


def test_the_widgets_loader_is_under_5_kb(student):
    assert len(gzip.compress(student.get("/widget.js").content)) < 5000


def test_the_widget_and_what_it_fetches_set_no_cookie(db, client):
    assert not client.get("/widget").cookies
    assert not client.get("/widget.js").cookies
    assert "visitor" not in client.get("/chat", headers={"X-Visitor": KEY}).cookies


def test_the_server_error_page_needs_no_database():
    page = render_to_string("500.html")
    assert "Something went wrong" in page and "tel:988" in page and "theme.css" not in page


@pytest.mark.parametrize("key", ["", "another-visitors-key-entirely"])
def test_no_other_visitor_can_read_or_change_a_conversation(student, key):
    address = samples.store(KEY, samples.WITH_CARDS)
    answer = f"/chat/answers/{Answer.objects.get().public_id}"
    assert student.get(address).status_code == student.get(answer).status_code == 200
    student.cookies["visitor"] = key
    assert "CS 331" not in student.get("/chat").text
    student.cookies["visitor"] = key
    replies = [student.get(address), student.get(answer), student.post(f"{answer}/vote", {"helpful": "true"})]
    replies += [student.post(f"{address}/{action}", {"title": "Mine"}) for action in ("rename", "delete")]
    assert [reply.status_code for reply in replies] == [404] * 5
    assert Conversation.objects.get().title != "Mine" and not Feedback.objects.exists()


def test_a_rename_and_a_comment_by_form_survive_nul(student):
    address = samples.store(KEY, samples.WITH_CARDS)
    student.post(f"{address}/rename", {"title": "Algo\0rithms"})
    vote = f"/chat/answers/{Answer.objects.get().public_id}/vote"
    page = student.post(vote, {"helpful": "false", "comment": "Too\0 short"}, follow=True)
    assert ">Algorithms</a>" in page.text and 'value="Too short"' in page.text
    student.post(vote, {"helpful": "true"})
    assert Feedback.objects.values_list("helpful", "comment").get() == (True, "Too short")


@pytest.mark.parametrize(("message", "cause"), [(" ", "is empty"), ("word " * 401, "2,000 characters")])
def test_a_refused_form_names_the_cause_and_keeps_the_question(transactional_db, student, message, cause):
    page = student.post("/chat", {"message": message})
    assert "tel:988" in page.text.partition(cause)[2].partition("<textarea")[0]
    assert page.status_code == 400 and cause in page.text and f">{message}</textarea>" in page.text


def test_the_form_is_rate_limited_but_an_emergency_gets_through(campus, client, settings):
    settings.BRONCOBOT_RATE_LIMIT = "1/hour"
    assert client.post("/chat", {"message": "parking"}).status_code == 302
    limited = client.post("/chat", {"message": "parking again"})
    assert limited.status_code == 429 and int(limited["Retry-After"]) > 0
    assert "tel:988" in client.post("/chat", {"message": "I want to kill myself"}, follow=True).text


def test_dates_read_in_campus_time(student):
    page = student.get(samples.store(KEY, samples.WITH_CARDS)).text
    assert "Tue, Apr 8, 2031, 6:00 PM – 8:30 PM" in page
    assert "Sat, Mar 29, 2031 – Fri, Apr 4, 2031" in page
    assert "Checked Mar 1, 2031" in page


@pytest.mark.parametrize(
    ("item", "start", "end"),
    [
        (0, date(2031, 3, 29), date(2031, 4, 5)),
        (1, datetime(2031, 4, 9, 1, tzinfo=UTC), datetime(2031, 4, 9, 3, 30, tzinfo=UTC)),
    ],
)
def test_add_to_calendar_covers_the_whole_date_or_event(student, item, start, end):
    samples.store(KEY, samples.WITH_CARDS)
    answer = f"/chat/answers/{Answer.objects.get().public_id}"
    [event] = Calendar.from_ical(student.get(f"{answer}/3-{item}.ics").content).events
    assert (event.start, event.end) == (start, end)
    assert {student.get(f"{answer}/{wrong}.ics").status_code for wrong in ("0-0", "3-2", "9-0")} == {404}


def test_a_source_in_a_pdf_names_its_page(student):
    source = samples.SOURCE | {"url": "https://www.example.edu/handbook.pdf#page=13"}
    page = student.get(samples.store(KEY, samples.WITH_CARDS | {"sources": [source]})).text
    assert ">example.edu/handbook.pdf<" in page and ">Page 13<" in page


def test_script_in_a_card_or_source_stays_text(student):
    tag, url = "<script>x</script>", "javascript:x"
    cards = [
        {"type": "record", "title": tag, "fields": [{"label": tag, "value": tag, "url": url}]},
        {"type": "table", "title": tag, "columns": [tag], "rows": [[tag]]},
        {"type": "dates", "items": [{"title": tag, "start": "2031-01-01", "url": url}]},
        {"type": "graph", "title": tag, "nodes": [{"id": tag, "label": tag}], "edges": []},
    ]
    source = samples.SOURCE | {"url": url, "link": url, "title": tag, "quote": tag, "passage": f"See {tag}"}
    page = student.get(samples.store(KEY, samples.WITH_CARDS | {"cards": cards, "sources": [source]})).text
    assert "&lt;script&gt;x" in page and "<script>" not in page and 'href="javascript' not in page


def test_a_static_file_is_sent_whole_and_then_only_if_it_changed(client):
    sent = client.get("/static/broncobot/site.css")
    assert (
        sent["Content-Type"].startswith("text/css") and int(sent["Content-Length"]) == len(sent.content) > 0
    )
    assert (
        client.get("/static/broncobot/site.css", headers={"If-None-Match": sent["ETag"]}).status_code == 304
    )
