from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from helpdesk import queue
from helpdesk.models import Handoff, Notice
from tests.pages.conftest import campus, visit  # noqa: F401 (fixtures)
from tests.pages.visiting import DESKTOP, PHONE

from .conftest import editor


def fill_in(student):
    student.chat.get_by_text("Send my question to staff").click()
    student.chat.get_by_label("Your message").fill("My heater is broken")
    student.chat.get_by_label("I agree to share").check()


@pytest.fixture
def hana(transactional_db, housing, mailbox):
    return editor("hana", housing)


def test_in_an_offices_widget_from_the_card_to_the_reply(visit, hana, housing):  # noqa: F811
    student = visit("/widget?office=housing", width=PHONE)
    expect(student.ask("can I talk to a human?")).to_contain_text("Open now")
    fill_in(student)
    student.audit()
    student.button("Send to the office").click()
    expect(student.chat.locator("[data-request]")).to_contain_text("Sent to Housing")

    queue.reply(Handoff.objects.get(office=housing), hana, "A technician comes at noon.")
    Notice.objects.create(text="Campus is closed today.", ends_at=timezone.now() + timedelta(hours=1))
    student.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(student.chat.locator("[data-staff]")).to_contain_text("A technician comes at noon.")
    expect(student.chat.get_by_role("region", name="Notices")).to_contain_text("Campus is closed today.")
    student.audit(PHONE, DESKTOP)


def test_without_javascript(visit, hana):  # noqa: F811
    student = visit("/chat", script=False)
    student.ask("I want to speak to someone in housing")
    fill_in(student)
    student.chat.get_by_label("Your e-mail").fill("sam@example.org")
    student.button("Send to the office").click()
    expect(student.chat.locator("[data-request]")).to_contain_text("Sent to Housing")
    assert Handoff.objects.get().email == "sam@example.org"
