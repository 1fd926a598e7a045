"""The card that offers a person: an office's contacts, and where a question can be sent."""

from typing import Any

from django.db.models import Q

from campus.lookups.indexes import Facts
from campus.lookups.year import Year
from campus.models import Office, Profile

from . import hours, mail
from .models import Notice
from .staff import staffed_offices

CONTACTS = ("name", "phone", "email", "location", "hours", "url")


def office_called(key: object) -> Office | None:
    """By its kind, such as `housing`, or by its number."""
    name = str(key or "").strip().lower()
    if name.isdecimal():
        return Office.objects.in_use().filter(pk=int(name[:18])).first()
    return Office.objects.in_use().filter(kind=name).first() if name.isidentifier() else None


def handoff_card(office: Office | None, profile: Profile) -> dict[str, Any]:
    """An office that nobody here works for gives its contacts alone. With no office the student chooses."""
    staffed = list(staffed_offices())
    choices = [] if office and office not in staffed else staffed
    return {
        "type": "handoff",
        "office": office.pk if office else None,
        **{name: getattr(office, name, "") for name in CONTACTS},
        "whom_to_ask": "" if office else profile.whom_to_ask,
        "open_now": _open_now(office, profile) if office else None,
        "can_send": bool(choices),
        "can_email": bool(choices) and mail.is_set_up(),
        "offices": [{"id": choice.pk, "name": choice.name} for choice in choices],
    }


def _open_now(office: Office, profile: Profile) -> bool | None:
    """A notice or a holiday may overrule the usual hours, and then nothing is said."""
    now = profile.now()
    if (usually := hours.is_open(office.hours, now)) is None:
        return None
    notices = Notice.objects.in_force().filter(Q(office=None) | Q(office=office))
    overruled = notices.exists() or Facts()[Year].on(now.date()).state in ("closed", "holiday")
    return None if overruled else usually
