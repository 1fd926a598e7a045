"""Who works for which office."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.db.models import QuerySet

from campus.models import Office

from .models import Membership


def limited_to(user: Any) -> list[Office]:
    """The offices that an editor is confined to. None for one who has the whole campus."""
    if not user.is_staff or user.is_superuser:
        return []
    if not hasattr(user, "_limited_to"):  # for one request, as Django keeps permissions
        user._limited_to = list(Office.objects.filter(memberships__user=user))
    return user._limited_to


def responders() -> QuerySet[User]:
    """Those who can log in and answer requests."""
    return ModelBackend().with_perm("helpdesk.change_handoff").filter(is_staff=True)


def staff_of(office: Office | None) -> QuerySet[User]:
    return responders().filter(memberships__office=office) if office else User.objects.none()


def staffed_offices() -> QuerySet[Office]:
    return Office.objects.in_use().filter(memberships__user__in=responders()).distinct()


def set_offices(user: User, offices: Collection[Office]) -> None:
    user.memberships.exclude(office__in=offices).delete()
    Membership.objects.bulk_create([Membership(user=user, office=o) for o in offices], ignore_conflicts=True)
