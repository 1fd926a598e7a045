"""Notices, and what a page says of offices as they are now."""

from typing import Any

from django import template

from campus.models import Office, Profile
from chat.models import EmergencyContact
from helpdesk.cards import handoff_card, office_called
from helpdesk.models import Notice
from helpdesk.staff import staff_of

register = template.Library()


@register.inclusion_tag("helpdesk/notices.html")
def notices() -> dict[str, Any]:
    return {"notices": Notice.objects.in_force()}


@register.filter
def refreshed(card: dict[str, Any], profile: Profile) -> dict[str, Any]:
    """An office that was open, or staffed, when the answer was stored may not be so any more."""
    return card | handoff_card(office_called(card["office"]), profile)


@register.filter
def staffed(office: Office | None) -> bool:
    return staff_of(office).exists()


@register.filter
def dial(phone: str) -> str:
    return EmergencyContact(phone=phone).dial
