from django import template
from django.utils.html import format_html
from django.utils.translation import get_language

from campus.models import Profile
from chat.models import EmergencyContact
from chat.rendering import links_in, render
from chat.safety import contacts

register = template.Library()


@register.simple_tag
def campus_profile() -> Profile:
    return Profile.current()


@register.simple_tag
def emergency_contacts() -> list[tuple[EmergencyContact, str, str]]:
    """Each with its name and note in the page's language."""
    return [
        (contact, *contacts.name_and_note(contact, get_language() or "en")) for contact in contacts.current()
    ]


@register.simple_tag
def emergency_numbers() -> str:
    """A paragraph for wherever something has gone wrong. It needs no database."""
    text = contacts.every_number(get_language() or "en")
    return format_html('<div class="in-case">{}</div>', render(text, links=links_in(text)))


@register.simple_tag
def icon(name: str) -> str:
    """One of the symbols in pages/icons.html."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)
