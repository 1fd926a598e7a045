import csv
import io
import json
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from analytics import tasks
from analytics.audit import running
from analytics.gaps import grouping
from analytics.models import Audit, Subscription
from campus import tasks as campus_tasks
from campus.models import AuditFinding, Office, Person
from chat.models import Answer, Conversation, Draft
from chat.standards.standard import standards
from corpus.models import Document, PrefixRule, Revision, State
from helpdesk import tasks as helpdesk_tasks
from scraper.models import Address, Scraper
from tests.chat.fake_script import Say
from tests.helpdesk.conftest import editor as staff
from tests.helpdesk.conftest import logged_in, mailbox, request_to  # noqa: F401 (a fixture)

LATE, FAQ = (f"https://www.example.edu/bursar/{name}" for name in ("late", "faq"))
LATE_TEXT = "# Late payments\n\n## How much is the late payment fee?\n\nThe late payment fee is $35."
FAQ_TEXT = "# FAQ\n\n## What if I miss the date?\n\nYou are charged a $50 late payment fee."
QUESTION = "How much is the late payment fee?"


def report():
    printed = io.StringIO()
    call_command("audit", "--json", stdout=printed, stderr=io.StringIO())
    return json.loads(printed.getvalue())


def decide(client, **choice):
    return client.post(f"/analytics/audit/{AuditFinding.objects.standing().get().pk}", choice)


@pytest.fixture
def bursar(db):
    addresses = "https://www.example.edu/bursar"
    return Office.objects.create(
        kind="billing", name="Bursar", addresses=addresses, corrected=["addresses", "name"]
    )


@pytest.fixture
def dispute(bursar, add_page):
    add_page(LATE_TEXT, LATE)
    add_page(FAQ_TEXT, FAQ)
    return report()


def test_the_command_and_the_screen_show_both_sides(dispute, editor):
    (found,) = dispute
    assert "late payment fee" in found.pop("subject")
    assert found == {
        "kind": "contradiction",
        "values": ["$50", "$35"],
        "urls": [FAQ, LATE],
        "office": "Bursar",
    }
    page = editor.get("/analytics/audit").text
    assert (
        "You are charged a <mark>$50</mark> late" in page and f"{LATE}#:~:text=The%20late%20payment" in page
    )
    _, row = csv.reader(io.StringIO(editor.get("/analytics/audit.csv").text))
    assert row[2:6] == ["$50\n$35", f"{FAQ}\n{LATE}", "Bursar", "open"]
    assert [len(editor.get(f"/analytics/audit?q={q}").context["rows"]) for q in ("bursar/faq", "x1")] == [
        1,
        0,
    ]
    assert editor.get("/analytics/audit?kind=nonsense").status_code == 400


def test_news_and_archives_contradict_nothing(bursar, add_page):
    add_page(LATE_TEXT, LATE)
    add_page(FAQ_TEXT, "https://www.example.edu/bursar/news/fees")
    add_page(FAQ_TEXT.replace("50", "20"), "https://www.example.edu/bursar/old/faq")
    assert [found["values"] for found in report()] == [["$35", "$20"]]
    PrefixRule.objects.create(prefix="https://www.example.edu/bursar/old", effect="archive")
    assert report() == []


def test_the_worker_closes_a_finding_once_its_page_is_mended(dispute, add_page, editor):
    assert tasks.pending() == 0
    add_page(FAQ_TEXT.replace("$50", "$35"), FAQ)
    assert tasks.pending() == 1
    campus_tasks.extract()
    Audit.objects.update(next_at=timezone.now())
    tasks.audit_site()
    assert tasks.pending() == 0 and not running.is_due()
    assert [len(editor.get(f"/analytics/audit?state={s}").context["rows"]) for s in ("open", "mended")] == [
        0,
        1,
    ]


def test_a_dismissal_holds_until_the_text_changes(dispute, add_page, editor):
    decide(editor, action="dismiss")
    add_page(f"{FAQ_TEXT}\n\n## Do you take cash?\n\nYes.", FAQ)
    assert report() == []
    add_page(FAQ_TEXT.replace("$50", "$60"), FAQ)
    assert [found["values"] for found in report()] == [["$60", "$35"]]


def test_a_choice_holds_until_there_is_another_value(dispute, add_page, editor):
    decide(editor, right="35")
    add_page(FAQ_TEXT.replace("are charged", "will be charged"), FAQ)
    assert report() == []
    add_page(FAQ_TEXT.replace("$50", "$60"), FAQ)
    assert len(report()) == 1
    decide(editor, right="50")  # from a screen that was opened before
    assert AuditFinding.objects.get().state == "open"


def test_an_answer_gives_both_values_until_an_editor_chooses(student, dispute):
    client = logged_in(staff("ana"))
    reply = student.ask(QUESTION)
    assert reply["status"] == "unsure" and "disagree" in reply["answer"]
    assert "$35" in reply["answer"] and "$50" in reply["answer"]
    assert {source["url"] for source in reply["sources"]} == {LATE, FAQ}
    for right, wrong in (("50", "$35"), ("35", "$50")):
        decide(client, right=right)
        answer = student.ask(QUESTION)["answer"]
        assert f"${right}" in answer and wrong not in answer and "disagree" not in answer
    decide(client, action="reopen")
    assert "disagree" in student.ask(QUESTION)["answer"]
    Document.objects.filter(url=FAQ).update(state=State.HIDDEN)
    assert "$50" not in student.ask(QUESTION)["answer"]


def test_a_language_model_cannot_pick_a_value_in_silence(student, dispute, use_model):
    use_model(lambda seen: [Say("Paying late costs $35.00.", seen.number_of("$35"))])
    reply = student.ask(QUESTION)
    assert reply["mode"] == "model" and "They give **$35** [1] and **$50** [2]." in reply["answer"]
    assert [source["url"] for source in reply["sources"]] == [LATE, FAQ]
    decide(logged_in(staff("ana")), right="50")
    assert "Paying late costs $50." in student.ask(QUESTION)["answer"]


def test_only_the_disputed_value_is_corrected(student, dispute, add_page, use_model):
    add_page(f"{LATE_TEXT} A bounced check also costs $35.", LATE)
    report()
    decide(logged_in(staff("ana")), right="50")
    said = "A bounced check also costs $35.", " ", "The late payment fee is $35."
    use_model(lambda seen: [Say(text, seen.number_of("$35")) if text.strip() else Say(text) for text in said])
    answer = student.ask(QUESTION)["answer"]
    assert "check also costs $35" in answer and "fee is $50" in answer


def test_a_persons_phone_is_settled_in_their_record(add_page, editor):
    card = "# Ana Ng\n\nProfessor\n\nEmail: ang@example.edu\n\nPhone: {}"
    add_page(card.format("555-201-1111"), "https://www.example.edu/faculty/ang")
    add_page(card.format("555-201-2222"), "https://www.example.edu/geology/ang")
    assert [(found["subject"], len(found["values"])) for found in report()] == [("Phone of Ana Ng", 2)]
    for right in ("1111", "2222"):
        decide(editor, right=f"555201{right}")
        assert report() == []
        (person,) = Person.objects.live().merged()
        assert (person.phone, person.conflicts) == (f"555-201-{right}", {})
    decide(editor, action="reopen")
    assert len(report()) == 1


def test_stale_pages_and_broken_links_are_ranked_by_how_often_students_meet_them(bursar, add_page):
    year = timezone.now().year
    gone = "https://www.example.edu/bursar/form"
    add_page(f"# Waivers\n\nWaivers are due by March 3, {year - 1}.", f"{LATE}/waivers")
    add_page(f"# Plans\n\nPlans are due by March 3, {year + 1}. Use the [plan form]({gone}).", FAQ)
    add_page(
        f"# Chess\n\nApply for Fall {year - 2} on the [old form]({gone}).", "https://www.example.edu/chess"
    )
    scraper = Scraper.objects.create(name="Site")
    Address.objects.create(scraper=scraper, key="example.edu/bursar/form", url=gone, verdict="gone", met_in=1)
    assert [(found["kind"], found["values"]) for found in report()] == [("stale", [f"March 3, {year - 1}"])]
    Answer.objects.create(question="plans?", status="answered", cited_urls=[FAQ])
    assert [(found["kind"], found["urls"]) for found in report()] == [
        ("broken", [FAQ]),
        ("stale", [f"{LATE}/waivers"]),
    ]


def test_unanswered_questions_keep_no_words_of_a_deleted_conversation(bursar, add_page):
    add_page(LATE_TEXT, LATE)
    standard = next(each for each in standards().values() if each.office == "billing")
    Draft.objects.create(key=standard.id, state="silent", revision=Revision.current().number)
    asked = {"question": "Can I pay in gold?", "status": "no_answer", "office": bursar}
    Answer.objects.create(conversation=Conversation.objects.create(), **asked)
    grouping.collect()
    found = [(each["kind"], each["subject"], each["office"]) for each in report()]
    assert found == [("unanswered", "Can I pay in gold?", "Bursar"), ("unanswered", standard.asks, "Bursar")]
    Conversation.objects.all().delete()
    assert "gold" not in str(list(AuditFinding.objects.values())) and len(report()) == 1


def test_an_offices_editor_has_only_its_findings(dispute, bursar):
    library = Office.objects.create(name="Library", addresses="https://www.example.edu/library")
    theirs, other = logged_in(staff("ana", bursar)), logged_in(staff("ben", library))
    assert "$50" not in other.get("/analytics/audit").text + other.get("/analytics/audit.csv").text
    assert decide(other, action="dismiss").status_code == 403
    for office in (bursar.pk, ""):
        assert other.post("/analytics/audit/weekly", {"office": office}).status_code == 403
    assert decide(theirs, action="dismiss").status_code == 302 and report() == []


def test_the_weekly_mail_goes_once_and_only_to_subscribers(dispute, bursar, mailbox):  # noqa: F811
    def mailed():
        tasks.send_weekly_mail()
        helpdesk_tasks.send_mail()
        return [message for message in mailbox.messages if message["Subject"].startswith("Last week")]

    request_to(bursar)
    for status in ("answered", "answered", "answered", "no_answer"):
        Answer.objects.create(question="Can I pay in gold?", status=status, office=bursar)
    grouping.collect()
    last_week = timezone.now() - timedelta(days=7)
    Answer.objects.update(created_at=last_week)
    AuditFinding.objects.update(found_at=last_week)
    client = logged_in(staff("ana", bursar))
    assert mailed() == []
    client.post("/analytics/audit/weekly", {"office": bursar.pk})
    Subscription.objects.update(week=None)
    mailed()
    (message,) = mailed()
    body = message.get_content()
    assert message["To"] == "ana@example.edu"
    for line in ("Questions: 4", "Answered: 75%", "waiting now: 1", "gold? (1 time)", "$50 or $35"):
        assert line in body
    client.post("/analytics/audit/weekly")
    assert not Subscription.objects.exists()
