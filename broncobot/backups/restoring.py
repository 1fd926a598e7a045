"""Replaces the database with a backup, in one transaction, while servers may be running."""

import time
import uuid
from contextlib import ExitStack
from zipfile import ZipFile

import psycopg
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from broncobot.bootstrap import install_presets
from campus.extraction import catchup
from chat import drafting
from corpus import embedding, ingest
from corpus.locks import exclusively
from corpus.models import Origin, Revision, VectorSpace

from . import tables
from .archive import BackupError, Manifest

LOCK_TRIES = 120
# What a new installation holds, with any rows that a first start makes. An edit to a preset shows in the
# admin's record of changes, which counts as data.
FIRST_ROWS: dict[str, dict[str, object]] = {
    "corpus.Document": {"origin": Origin.STARTER},
    "auth.User": {"username": "admin"},
}
BOOKKEEPING_APPS = {"broncobot", "contenttypes", "sessions", "axes"}
PRESET_OR_DERIVED = {
    *("auth.Group", "auth.Permission", "campus.Profile", "scraper.Scraper"),
    *("chat.Category", "chat.Draft", "chat.EmergencyContact", "chat.RecentRequests", "chat.DailyUsage"),
    *("chat.TurnedAway", "campus.Survey", "corpus.Unit"),
    *(
        "corpus.Chunk",
        "corpus.Embedding",
        "corpus.Revision",
        "corpus.Submission",
        "corpus.Change",
        "corpus.VectorSpace",
    ),
    *("analytics.CatchUp", "analytics.DaySummary"),
}


def restore(archive: ZipFile, manifest: Manifest, *, overwrite: bool) -> None:
    wanted = {(app, name) for app, name in manifest.migrations}
    if wanted - set(MigrationLoader(None).disk_migrations):
        raise BackupError("A newer BroncoBot made this backup. Upgrade, then restore it.")
    with ExitStack() as stack:
        # Work in progress must not write what it read from the old data into the new.
        for lock in (ingest.LOCK, embedding.LOCK, catchup.LOCK, drafting.LOCK):
            stack.enter_context(exclusively(lock))
        try:
            with transaction.atomic():
                tables.use_portable_text()
                _lock_tables()
                if not overwrite and (found := data_present()):
                    raise BackupError(f"This database holds {', '.join(found)}. Replace them with --force.")
                _replace(archive, manifest, wanted)
        except (DatabaseError, psycopg.Error) as error:
            raise BackupError(f"The database refused it: {str(error).splitlines()[0]}.") from None


def data_present() -> list[str]:
    """The kinds of thing that a restore would destroy."""
    return [
        str(model._meta.verbose_name_plural)
        for model in apps.get_models()
        if model._meta.app_label not in BOOKKEEPING_APPS
        and (label := model._meta.concrete_model._meta.label) not in PRESET_OR_DERIVED  # type: ignore[union-attr]
        and model._base_manager.exclude(**FIRST_ROWS.get(label, {})).exists()
    ]


def _lock_tables() -> None:
    """Give way sooner than PostgreSQL looks for deadlocks, so that no request is chosen as the victim."""
    statement = f"LOCK TABLE {tables.quoted(tables.existing())}"
    for _ in range(LOCK_TRIES):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL statement_timeout = '700ms'")
                cursor.execute(statement)
                cursor.execute("SET LOCAL statement_timeout = 0")
                return
        except OperationalError:
            time.sleep(0.3)
    raise BackupError("The database stayed busy. Try again, or stop the servers first.")


def _replace(archive: ZipFile, manifest: Manifest, wanted: set[tuple[str, str]]) -> None:
    older = wanted != tables.migrations()
    with connection.cursor() as cursor:
        if older:
            _rebuild_schema(wanted)
        cursor.execute(
            f"TRUNCATE {tables.quoted({*tables.existing(), *manifest.columns})} RESTART IDENTITY CASCADE"
        )
        for name, columns in manifest.columns.items():
            with archive.open(name) as member:
                tables.load(name, columns, member)
        connection.check_constraints()
        if older:
            executor = _executor()
            executor.migrate(executor.loader.graph.leaf_nodes())
            ContentType.objects.clear_cache()
            call_command("migrate", verbosity=0)  # for what follows a migration, such as new permissions
            install_presets()
        Revision.objects.update(epoch=uuid.uuid4())
        VectorSpace.objects.update(revision=-1)  # the worker finds every vector there
        cursor.execute(f"ANALYZE {tables.quoted(tables.existing())}")


def _rebuild_schema(wanted: set[tuple[str, str]]) -> None:
    """Empty tables as they were when the backup was made."""
    with connection.cursor() as cursor:
        cursor.execute(f"DROP TABLE {tables.quoted(tables.existing())} CASCADE")
    MigrationRecorder(connection).flush()
    executor = _executor()
    everything = executor.migration_plan(executor.loader.graph.leaf_nodes(), clean_start=True)
    plan = [step for step in everything if (step[0].app_label, step[0].name) in wanted]
    executor.migrate(sorted(wanted), plan)


def _executor() -> MigrationExecutor:
    """All in one transaction, where a table cannot be altered while checks of its rows are put off."""
    return MigrationExecutor(connection, lambda *progress: connection.check_constraints())
