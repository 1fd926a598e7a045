"""The emergency contacts. Each process remembers them, so that it can give them without the database."""

from collections.abc import Sequence

from campus import presets as campus_presets
from campus.models import Profile
from chat import presets
from chat.models import EmergencyContact
from corpus.keeping import kept
from corpus.markup import escape

NATIONAL = [EmergencyContact(**contact) for contact in presets.NATIONAL_CONTACTS]
_NATIONAL_LINKS = {contact.dial for contact in NATIONAL}
_PRESET_LINKS = {EmergencyContact(**contact).dial for contact in presets.CAMPUS_CONTACTS}
IN_CASE = {
    "en": "If you or someone else is in danger or in crisis, get help now: {}.",
    "es": "Si tú u otra persona están en peligro o en crisis, pide ayuda ahora: {}.",
}

_remembered = NATIONAL


def last_known() -> Sequence[EmergencyContact]:
    return _remembered


def current() -> Sequence[EmergencyContact]:
    """Those that apply to this campus. If editors have left none, the national ones."""
    global _remembered
    _remembered = _listed() or NATIONAL
    return _remembered


@kept("chat_emergencycontact", "campus_profile")
def _listed() -> list[EmergencyContact]:
    contacts = list(EmergencyContact.objects.all())
    if not campus_presets.applies_to(Profile.current()):
        contacts = [contact for contact in contacts if contact.dial.split(",")[0] not in _PRESET_LINKS]
        for contact in contacts:
            if campus_presets.is_its_address(contact.url):  # an editor changed only the number
                contact.url = ""
    return contacts


def are_only_national() -> bool:
    return all(contact.dial in _NATIONAL_LINKS for contact in current())


def number(contact: EmergencyContact) -> str:
    """As Markdown."""
    return f"[{escape(contact.phone)}](<{contact.dial}>)" if contact.dial else escape(contact.phone)


def name_and_note(contact: EmergencyContact, language: str) -> tuple[str, str]:
    if language == "es":
        return contact.spanish_name or contact.name, contact.spanish_note or contact.note
    return contact.name, contact.note


def crisis_line(language: str) -> str:
    """Markdown, short enough to follow an ordinary answer."""
    contacts = last_known()
    chosen = [contact for contact in contacts if contact.in_crisis_line or contact.dial in _NATIONAL_LINKS]
    return IN_CASE[language].format(", ".join(map(number, chosen or contacts[:2])))


def every_number(language: str = "en", *, linked: bool = True) -> str:
    """For a student who gets no answer, and may have asked for one of them. Markdown if `linked`."""
    named = ((contact, name_and_note(contact, language)[0]) for contact in last_known())
    listed = (
        f"{number(contact)} {escape(name)}" if linked else f"{contact.phone} {name}"
        for contact, name in named
    )
    return IN_CASE[language].format("; ".join(listed))
