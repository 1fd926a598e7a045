"""Django deletes a user's entries in the record of changes. A name that cannot log in takes them over."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User

DELETED = " (deleted)"  # no real user name holds a space


def keep_changes(instance: User, **kwargs: Any) -> None:
    entries = LogEntry.objects.filter(user=instance)
    if entries.exists():
        locked = {"is_active": False, "password": make_password(None)}
        name = instance.username[: 150 - len(DELETED)] + DELETED
        entries.update(user=User.objects.get_or_create(username=name, defaults=locked)[0])
