from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth.models import Group, Permission, User
from django.test import Client

from broncobot.editors import EDITORS
from broncobot.hooks import APPS
from campus.models import Office
from chat.models import Answer, Conversation
from helpdesk import queue
from helpdesk.models import Handoff
from helpdesk.staff import set_offices
from tests.chat.conftest import parking, site, student  # noqa: F401 (fixtures)
from tests.running import free_port


def editors():
    """A test that commits empties the database, this group included."""
    group, is_new = Group.objects.get_or_create(name=EDITORS)
    if is_new:
        rights = Permission.objects.filter(content_type__app_label__in=APPS).exclude(codename="read_urgent")
        group.permissions.set(rights)
    return group


def editor(name, *offices):
    user = User.objects.create_user(name, f"{name}@example.edu", "a long password", is_staff=True)
    user.groups.add(editors())
    set_offices(user, offices)
    return user


def logged_in(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def request_to(office, message="My heater is broken", **fields):
    conversation = Conversation.objects.create()
    Answer.objects.create(conversation=conversation, question="who fixes heaters", status="no_answer")
    queue.receive(handoff := Handoff(conversation=conversation, office=office, message=message, **fields))
    return handoff


@pytest.fixture
def housing(db):
    return Office.objects.create(
        kind="housing",
        name="Housing",
        phone="555-010-3000",
        email="housing@example.edu",
        hours="Open 24/7",
        addresses="https://www.example.edu/housing",
    )


@pytest.fixture
def aid(db):
    return Office.objects.create(
        kind="financial_aid",
        name="Financial Aid",
        phone="555-010-4000",
        addresses="https://www.example.edu/aid",
    )


class Mailbox:
    """`replies` holds what the server says to the next messages; None hangs up after taking one."""

    def __init__(self):
        self.messages, self.replies = [], []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("nobody@"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        reply = self.replies.pop(0) if self.replies else "250 OK"
        if reply in (None, "250 OK"):
            self.messages.append(message_from_bytes(envelope.content, policy=policy.default))
        if reply is None:
            server.transport.abort()
        return reply or "250 OK"


@pytest.fixture
def mailbox(settings):
    """A real SMTP server on loopback."""
    server = Controller(box := Mailbox(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
    settings.BRONCOBOT_URL = "https://ask.example.edu"
    yield box
    server.stop()
