"""Brings a database up to date: tables, the job queue and the presets."""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from pgmq.install import get_embedded_install_sql

from campus import presets as campus_presets
from campus.models import Profile
from corpus.locks import exclusively

from .hooks import app_hooks
from .models import InstalledPreset


def prepare_database() -> None:
    with exclusively("prepare database"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
        if not settings.REDIS_URL:
            install_queue()
        install_presets()


@transaction.atomic
def install_queue() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT to_regnamespace('pgmq')")
        if cursor.fetchone() == (None,):
            cursor.execute(get_embedded_install_sql())


def install_presets() -> None:
    for app, install in app_hooks("presets", "install").items():
        with transaction.atomic():
            if InstalledPreset.objects.get_or_create(app=app)[1]:
                install()
    follow_profile()


@transaction.atomic
def follow_profile(**kwargs: Any) -> None:
    """Withdraw the presets once the profile is another campus's, and bring them back if that is undone."""
    if not InstalledPreset.objects.filter(app="campus").exists():
        return
    applies = campus_presets.applies_to(Profile.current())
    changes = app_hooks("presets", "bring_back" if applies else "withdraw")
    for preset in InstalledPreset.objects.select_for_update().filter(app__in=changes, withdrawn=applies):
        changes[preset.app]()
        preset.withdrawn = not applies
        preset.save()


def create_first_admin() -> str | None:
    """Create the user `admin` if there is no administrator. Returns its password if that was generated."""
    with exclusively("create admin"):
        if User.objects.filter(is_superuser=True).exists() or User.objects.filter(username="admin").exists():
            return None
        password = settings.ADMIN_PASSWORD or secrets.token_urlsafe(12)
        User.objects.create_superuser("admin", password=password)
    return None if settings.ADMIN_PASSWORD else password
