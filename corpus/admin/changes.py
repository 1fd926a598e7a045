"""The record of who changed what, for changes that Django's own forms do not make."""

from typing import cast

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model
from django.http import HttpRequest
from django.utils.text import capfirst

from corpus.models import Author


def author_of(request: HttpRequest) -> Author:
    return Author(request.user.get_username())


def record(
    request: HttpRequest, message: str, subject: Model | type[Model] | None, flag: int = CHANGE
) -> None:
    """The subject is one row, or a model when the change touched many."""
    row = subject if isinstance(subject, Model) else None
    name = row or (capfirst(subject._meta.verbose_name_plural) if subject else "")
    LogEntry.objects.create(
        user=cast(User, request.user),
        content_type=ContentType.objects.get_for_model(subject, for_concrete_model=False)
        if subject
        else None,
        object_id=str(row.pk) if row else None,
        object_repr=str(name)[:200],
        action_flag=flag,
        change_message=message,
    )
