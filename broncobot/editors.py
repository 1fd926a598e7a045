"""The Editors group: every right over content, and none over accounts or urgent conversations."""

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed_apps
from django.contrib.auth.management import create_permissions

from .hooks import APPS

EDITORS = "Editors"


def update_editors(app_config: AppConfig, using: str, apps: Any = installed_apps, **kwargs: Any) -> None:
    """Grants the rights over new models after a migration. What an administrator has changed stays so."""
    if app_config.label not in APPS:
        return
    try:
        groups, permissions = (
            apps.get_model("auth", name).objects.using(using) for name in ("Group", "Permission")
        )
    except LookupError:  # only some apps were migrated
        return
    rights = permissions.filter(content_type__app_label__in=APPS).exclude(codename="read_urgent")
    known = list(rights.values_list("pk", flat=True))
    create_permissions(app_config, verbosity=0, using=using, apps=apps)  # before Django's own call
    if not known:
        group = groups.get_or_create(name=EDITORS)[0]
        group.permissions.add(*permissions.filter(content_type__app_label="admin", codename="view_logentry"))
    for group in groups.filter(name=EDITORS):
        group.permissions.add(*rights.exclude(pk__in=known))
