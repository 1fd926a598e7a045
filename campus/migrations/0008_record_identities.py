"""A record's key no longer holds a hash of its row, or details that may change."""

import re
from collections import defaultdict
from datetime import UTC, date, datetime, time

from django.db import migrations

MODELS = {
    "courses": "Course",
    "programs": "Program",
    "sections": "Section",
    "calendar": "AcademicDate",
    "events": "Event",
    "places": "Place",
    "people": "Person",
    "aid": "Aid",
}


def identity(kind, key):
    key = re.sub(r" #[0-9a-f]{16}$", "", key)
    head = key.rpartition("|")[0]
    if kind == "sections" and head.rpartition("|")[2].strip():
        return f"{head}|"
    if kind == "places" and head:
        return head.strip()
    if kind == "events" and (parts := re.fullmatch(r"(\d{9,10})\|(.*)", head)):
        return f"{datetime.fromtimestamp(int(parts[1]), UTC):%Y %m %d}|{parts[2]}".strip()
    return key


def values_of(row):
    values = {}
    for field in row._meta.fields:
        value = getattr(row, field.attname)
        if field.editable and not field.primary_key and value not in (None, "", []):
            value = value.astimezone(UTC) if isinstance(value, datetime) else value
            values[field.name] = value.isoformat() if isinstance(value, date | time) else value
    return values


def forwards(apps, schema_editor):
    corrections = apps.get_model("campus", "Correction").objects
    for kind, name in MODELS.items():
        rows = apps.get_model("campus", name).objects.exclude(source__kind="editor")
        groups = defaultdict(list)
        for correction in corrections.filter(kind=kind):
            groups[correction.source_key, identity(kind, correction.key)].append(correction)
        seen = defaultdict(dict)
        for row in rows.filter(source__key__in={source for source, _ in groups}).select_related("source"):
            seen[row.source.key, identity(kind, row.key)][row.key] = values_of(row)
        for (source, key), group in groups.items():
            # Nothing is known of a record that has gone, except that it is none of the others.
            namesakes = {correction.key: {} for correction in group} | seen[source, key]
            for correction in group:
                corrections.filter(pk=correction.pk).update(
                    key=key,
                    seen=list(namesakes.values()),
                    position=list(namesakes).index(correction.key),
                    shared=not source.startswith("page:") and not correction.removed,
                )
        renamed = [
            rows.model(pk=pk, key=identity(kind, key))
            for pk, key in rows.values_list("pk", "key")
            if identity(kind, key) != key
        ]
        rows.model.objects.bulk_update(renamed, ["key"], 500)


class Migration(migrations.Migration):
    dependencies = [("campus", "0007_imports")]
    operations = [migrations.RunPython(forwards)]
