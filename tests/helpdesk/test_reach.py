"""An office's editor, at every admin and analytics route that the URLconf holds, now or later."""

import re
import warnings

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.urls import get_resolver
from django.utils import timezone

from analytics.models import Gap, Miss
from campus.models import Office
from chat.models import Answer, Conversation, CuratedAnswer, FalseAlarm
from chat.standards.standard import standards
from corpus.ingest import ingest_page
from corpus.models import Document, Origin, State, Submission
from corpus.page import Page
from helpdesk import queue
from helpdesk.models import Notice, StaffReply
from scraper.models import Address, Run, Scraper
from tests.broncobot.test_routes_by_role import PARAMETER, routes

from .conftest import editor, logged_in, request_to

SITE = "https://www.example.edu"
OWN, OTHERS, URGENT = "Ownmarker", "Othersmarker", "Urgentmarker"


def said(question, office, **fields):
    fields = {"conversation": Conversation.objects.create(), "status": "no_answer"} | fields
    return Answer.objects.create(question=question, office=office, **fields)


def rows_of(office, mark):
    """One of each thing that an office can own, with the mark in it."""
    url = office.addresses
    page = ingest_page(
        Page(f"# {mark}\n\nThe {mark} desk helps students every day.", f"{url}/page"), Origin.CORPUS
    )
    scraper = Scraper.objects.create(name=mark, start_urls=f"{url}/", include=f"{url}/*", paused=True)
    answer = said(mark, office, cited_urls=[f"{url}/{mark}"])
    gap = Gap.objects.create()
    Miss.objects.create(answer=answer, gap=gap, question=mark, asked_at=timezone.now())
    return [
        *(office, scraper, answer, gap, request_to(office, mark)),
        document := Document.objects.get(pk=page.document_id),
        document.chunks.first(),
        Run.objects.create(scraper=scraper, status="failed", summary=mark),
        Address.objects.create(scraper=scraper, url=f"{url}/{mark}", key=mark, met_in=0),
        Notice.objects.create(office=office, text=mark, starts_at=timezone.now(), ends_at=timezone.now()),
        CuratedAnswer.objects.create(question=mark, answer=mark, owner=mark, office=office.kind),
        Submission.objects.create(by=mark, results=[{"name": mark, "outcome": "failed"}]),
    ]


@pytest.fixture
def hana(housing):
    return logged_in(editor("hana", housing))


@pytest.fixture
def urgent(housing):
    crisis = said(URGENT, housing, status="urgent")
    said(f"{URGENT} before", housing, conversation=crisis.conversation)
    return [*crisis.conversation.answers.all(), FalseAlarm.objects.create(answer=crisis, score=1)]


def paths_to(rows):
    """Every route, with the id of each of the rows that it could be about."""
    starts = {
        model: f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry
    }
    for route in routes(get_resolver().url_patterns):
        if not route.startswith(("/admin/", "/analytics")) or route == "/admin/logout/":
            continue
        ids = {str(getattr(row, "public_id", row.pk) if "uuid:" in route else row.pk) for row in rows}
        if own := next((model for model, start in starts.items() if route.startswith(start)), None):
            ids = ids if "uuid:" in route else {str(row.pk) for row in rows if isinstance(row, own)}
        fitting = [pk for pk in ids if ("-" in pk) == ("uuid:" in route)]
        fitting = [f"own-{pk}" for pk in fitting] if "<slug:key>" in route else fitting
        yield from {PARAMETER.sub(pk, route) for pk in fitting} if PARAMETER.search(route) else [route]


def text_at(client, path):
    response = client.get(path)
    assert response.status_code < 500
    with warnings.catch_warnings(action="ignore"):  # of reading an asynchronous stream here
        return b"".join(response).decode()


@pytest.mark.django_db(transaction=True)
def test_no_route_shows_another_offices_rows_or_an_urgent_conversation(hana, housing, aid, urgent):
    rows = [*rows_of(housing, OWN), *rows_of(aid, OTHERS), *urgent]
    seen = {path: text_at(hana, path) for path in paths_to(rows)}
    assert len(seen) > 100
    assert [path for path, text in seen.items() if OTHERS in text or URGENT in text] == []
    lists = ["corpus/document", "corpus/chunk", "scraper/scraper", "scraper/run", "chat/curatedanswer"]
    lists += ["helpdesk/handoff", "helpdesk/notice"]
    own = [*(f"/admin/{each}/" for each in lists), "/analytics/log.csv", "/analytics/gaps", "/analytics.json"]
    assert [path for path in own if OWN not in seen[path]] == []


def test_no_route_takes_a_change_to_another_offices_row(hana, aid):
    about_a_row = set(paths_to(rows_of(aid, OTHERS))) - set(paths_to([]))
    statuses = {path: hana.post(path, {"post": "yes", "do": "hide"}).status_code for path in about_a_row}
    assert len(statuses) > 30
    assert {path: status for path, status in statuses.items() if status not in (403, 404, 405)} == {}


def test_urgent_conversations_need_their_own_permission(urgent):
    user = editor("everywhere")
    paths = ["/analytics/log", f"/analytics/log/{urgent[0].public_id}", "/admin/chat/falsealarm/"]
    assert not any(URGENT in text_at(logged_in(user), path) for path in paths)
    user.user_permissions.add(Permission.objects.get(codename="read_urgent"))
    assert all(URGENT in text_at(logged_in(user), path) for path in paths)


def test_bulk_actions_and_addresses_reach_only_their_own_pages(hana, housing, aid):
    inside = Office.objects.create(name="Dining", addresses=f"{SITE}/housing/dining")
    for office, mark in ((housing, OWN), (aid, OTHERS), (inside, "Nested")):
        rows_of(office, mark)
    theirs = Document.objects.get(title=OTHERS)
    for prefix in (SITE, f"{SITE}/aid", f"{SITE}/housing"):
        hana.post("/admin/corpus/document/prefix/", {"prefix": prefix, "do": "delete"})
    paste = {"title": "New", "text": "Aid is paid out on the first of the month."}
    hana.post("/admin/corpus/document/add/?way=paste", paste | {"url": theirs.url})
    hana.post(f"/admin/corpus/document/add/?way=paste&replace={theirs.pk}", paste)
    everything = list(Document.objects.values_list("pk", flat=True))
    hana.post("/admin/corpus/document/", {"action": "hide", "_selected_action": everything})
    assert dict(Document.objects.values_list("title", "state")) == {
        OWN: State.HIDDEN,
        OTHERS: State.LIVE,
        "Nested": State.LIVE,
    }


def test_what_they_upload_is_theirs_and_replaces_nothing_of_another_office(hana, aid):
    paste = {"title": "Office hours", "text": f"The {OTHERS} desk opens at nine on weekdays."}
    ada = logged_in(editor("ada", aid))
    ada.post("/admin/corpus/document/add/?way=paste", paste)
    paste["text"] = "Residents can come by from ten until four."
    assert OTHERS not in hana.post("/admin/corpus/document/add/?way=paste", paste, follow=True).text
    listed = hana.get("/admin/corpus/document/").text
    assert "Residents can come" in listed and OTHERS not in listed


def test_they_cannot_widen_what_is_theirs(hana, housing):
    hana.post(f"/admin/campus/office/{housing.pk}/change/", {"name": "Halls", "addresses": SITE})
    assert Office.objects.values_list("name", "addresses").get() == ("Halls", f"{SITE}/housing")

    notice = {"text": "Closed", "starts_at": "2030-01-01T08:00", "ends_at": "2030-01-01T18:00"}
    for office in ("", housing.pk):
        hana.post("/admin/helpdesk/notice/add/", notice | {"office": office})
    assert Notice.objects.get().office == housing

    scraper = {"kind": "site", "start_urls": f"{SITE}/housing/", "paused": "on", "paging": "link"}
    scraper |= {"schedule": "weekly", "page_budget": 10, "delay": 1}
    for number, include in enumerate(("", "aid/*", "/housing*", "https://*", "/housing/*")):
        hana.post("/admin/scraper/scraper/add/", scraper | {"name": number, "include": include})
    assert Scraper.objects.get().include == "/housing/*"


def test_the_dashboard_breaks_down_by_office_and_counts_hand_offs(hana, housing, aid):
    said("one", housing, understood={"parts": [{"standard": {"wording": "How do I apply?", "same": True}}]})
    said("two", aid)
    handed = said("three", housing).conversation
    handed.handoffs.create(office=housing, message="help")
    campus, own = (client.get("/analytics.json").json() for client in (logged_in(editor("all")), hana))
    assert campus["offices"] == {"Housing": 2, "Financial Aid": 1}
    assert campus["subjects"] == {"How do I apply?": 1}
    assert campus["conversations"] == {"all": 3, "without_handoff": 2}
    assert (own["totals"]["questions"], own["conversations"]) == (2, {"all": 2, "without_handoff": 1})


def test_a_reply_becomes_an_entry_of_their_own_part_of_the_book(hana, housing, aid):
    for office, text in ((aid, OTHERS), (housing, "Mini fridges are allowed.")):
        queue.reply(request_to(office, "May I keep a kombucha fridge?"), User.objects.get(), text)
    theirs, ours = StaffReply.objects.all()
    add = "/admin/chat/curatedanswer/add/"
    assert f"{add}?reply={ours.pk}" in hana.get(f"/admin/helpdesk/handoff/{ours.handoff_id}/change/").text
    assert OTHERS not in hana.get(f"{add}?reply={theirs.pk}").text
    filled = hana.get(f"{add}?reply={ours.pk}").context["adminform"].form.initial

    of_aid = next(one.id for one in standards().values() if one.office == "financial_aid")
    assert hana.post(add, filled | {"standard": of_aid}).status_code == 403
    assert hana.post(f"/admin/chat/curatedanswer/{of_aid}/decide/", {"action": "off"}).status_code == 404
    hana.post(add, filled)
    assert CuratedAnswer.objects.values_list("answer", "office").get() == (ours.text, "housing")


def test_every_link_of_their_home_page_opens(hana):
    links = set(re.findall(r'href="(/(?:admin|analytics)[^"]*)"', hana.get("/admin/").text))
    assert {"/admin/try/", "/analytics/gaps"} <= links
    assert [link for link in links if hana.get(link).status_code >= 400] == []
