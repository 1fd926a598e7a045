"""The Editors group: every right over content, and none over accounts."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions
from django.db.models import Q

from .hooks import APPS

EDITORS = "Editors"


def update_editors(app_config: AppConfig, using: str, apps: Any = installed_apps, **kwargs: Any) -> None:
    """Runs after each migration, so that a new model is covered at once."""
    if app_config.label not in APPS:
        return
    try:
        groups, permissions = (
            apps.get_model("auth", name).objects.using(using) for name in ("Group", "Permission")
        )
    except LookupError:  # only some apps were migrated
        return
    create_permissions(app_config, verbosity=0, using=using, apps=apps)  # Django's own call may come later
    rights = Q(content_type__app_label__in=APPS) | Q(
        content_type__app_label="admin", codename="view_logentry"
    )
    groups.get_or_create(name=EDITORS)[0].permissions.set(permissions.filter(rights))
