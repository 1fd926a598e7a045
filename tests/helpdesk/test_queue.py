"""The offices' queue and its mail, through the admin and a real SMTP server."""

import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from helpdesk import mail
from helpdesk.models import Handoff, Mail
from helpdesk.tasks import send_mail

from .conftest import editor, logged_in, request_to

LIST = "/admin/helpdesk/handoff/"


def act(client, handoff, do, **fields):
    response = client.post(f"{LIST}{handoff.pk}/change/", {"do": do, **fields})
    handoff.refresh_from_db()
    return response


def send_all():
    Mail.objects.update(next_try=timezone.now())
    send_mail()


def test_a_request_is_told_assigned_answered_moved_and_closed(housing, aid, mailbox, client):
    hana, hugo, _ = editor("hana", housing), editor("hugo", housing), editor("ada", aid)
    handoff, staff = request_to(housing, "Visit evil.example now", email="sam@example.org"), logged_in(hana)
    page = staff.get(f"{LIST}{handoff.pk}/change/").text
    assert "Visit evil.example now" in page and "who fixes heaters" in page

    act(staff, handoff, "assign", assignee=hugo.pk)
    assert handoff.assignee == hugo
    assert act(staff, handoff, "reply", text=" ").status_code == 200
    for _ in range(2):
        act(staff, handoff, "reply", text="A technician comes at <b>noon</b>.")
    assert (handoff.state, handoff.replies.count()) == ("answered", 1)
    act(staff, handoff, "move", office=aid.pk)
    assert (handoff.office, handoff.assignee, handoff.state) == (aid, None, "waiting")
    act(logged_in(editor("everywhere")), handoff, "close")
    assert handoff.state == "closed"

    send_all()
    send_all()
    told = sorted(message["To"].partition("@")[0] for message in mailbox.messages)
    assert told == ["ada", "hana", "housing", "hugo", "hugo", "sam"]
    assert not any("evil" in str(message) or "heater" in str(message) for message in mailbox.messages)
    letter = next(message for message in mailbox.messages if message["To"] == "sam@example.org")
    shown = client.get(letter.get_content().split("https://ask.example.edu")[1].split()[0]).text
    assert "comes at &lt;b&gt;noon" in shown and "evil" not in shown


def test_the_longest_wait_comes_first_and_needs_no_mail(housing):
    staff, now = logged_in(editor("hana", housing)), timezone.now()
    request_to(housing, "newer one")
    request_to(housing, "older one", created_at=now - timedelta(days=2))
    request_to(housing, "done one", created_at=now - timedelta(days=9), state="closed", handled_at=now)
    page = staff.get(LIST).text
    assert page.index("older one") < page.index("newer one") < page.index("done one")
    assert "2\xa0days" in page
    assert "2 students are waiting" in staff.get("/admin/").text
    assert not Mail.objects.exists()


@pytest.fixture
def letter(housing, mailbox):
    mail.queue("test", request_to(None).conversation_id, ["sam@example.org"], "Subject", "Body")
    return Mail.objects.get()


def test_mail_waits_while_the_server_is_down_or_busy_and_then_goes_once(letter, mailbox, settings):
    port = settings.EMAIL_PORT
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_PORT = not_listening.getsockname()[1]
        send_mail()
    assert not Mail.objects.due().exists()
    settings.EMAIL_PORT, mailbox.replies = port, ["451 Try later"]
    for _ in range(3):
        send_all()
    mail.send(letter)  # by another worker, which read the row before
    assert (len(mailbox.messages), *Mail.objects.values_list("state", "tries").get()) == (1, "sent", 3)


def test_mail_that_may_have_gone_is_not_sent_again(letter, mailbox):
    mailbox.replies = [None]
    send_all()
    send_all()
    assert (len(mailbox.messages), Mail.objects.get().state) == (1, "unconfirmed")


def test_a_refused_address_is_given_up_and_reported(letter, admin_client):
    Mail.objects.update(to="nobody@example.org")
    send_all()
    assert Mail.objects.get().state == "failed"
    assert "No such user" in admin_client.get("/admin/").text


def test_requests_and_their_mail_go_with_the_conversation(letter):
    letter.conversation.delete()
    assert not (Handoff.objects.exists() or Mail.objects.exists())


def test_an_administrator_puts_an_editor_in_an_office(admin_client, housing):
    password = dict.fromkeys(["password1", "password2"], "a long password")
    admin_client.post("/admin/auth/user/add/", {"username": "hana", "offices": [housing.pk], **password})
    user = housing.memberships.get().user
    assert f'value="{housing.pk}"' in admin_client.get(f"/admin/auth/user/{user.pk}/change/").text
