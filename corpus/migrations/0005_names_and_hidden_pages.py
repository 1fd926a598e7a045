from django.db import migrations
from django.db.models import Q

from corpus.addresses import is_under, page_key
from corpus.page import stem_of


def name_files(apps, schema_editor):
    """A file's name was only in its key, or with the stored file. Pasted text was named by its title."""
    documents = apps.get_model("corpus", "Document").objects
    stored = dict(apps.get_model("corpus", "StoredFile").objects.values_list("document", "name"))
    files = Q(url="") | Q(origin="upload") | Q(key__regex=r"\.(pdf|docx|xlsx|csv)$")
    named = list(documents.filter(files).exclude(origin__in=("starter", "campus")).only("key", "url", "title", "origin"))
    for document in named:
        in_key = "" if document.url or document.key == f"file:{document.title}".lower() else document.key[5:]
        document.name = in_key or stored.get(document.pk, "")
        document.stem = stem_of(document.name if document.origin == "upload" else document.name or document.key)
    documents.bulk_update(named, ["name", "stem"], 500)


def mark_hidden_by_rule(apps, schema_editor):
    """Only the record of changes says which pages of a hidden section were hidden one by one."""
    hidden = apps.get_model("corpus", "Document").objects.filter(state="hidden")
    rules = apps.get_model("corpus", "PrefixRule").objects.filter(effect="hide")
    prefixes = [page_key(rule.prefix) for rule in rules]
    entries = apps.get_model("admin", "LogEntry").objects.filter(
        content_type__app_label="corpus", content_type__model="document", change_message__in=("Hid it.", "Restored it.")
    )
    last = dict(entries.order_by("pk").values_list("object_id", "change_message"))
    by_hand = hidden.filter(pk__in=[pk for pk, message in last.items() if message == "Hid it."])
    others = hidden.exclude(text_hash__in=by_hand.values("text_hash")).values_list("pk", "url")
    ids = [pk for pk, url in others if any(is_under(page_key(url), prefix) for prefix in prefixes)]
    hidden.filter(pk__in=ids).update(hidden_by_rule=True)


class Migration(migrations.Migration):
    dependencies = [("corpus", "0004_versions"), ("admin", "0003_logentry_add_action_flag_choices")]

    operations = [
        migrations.RunPython(name_files, migrations.RunPython.noop),
        migrations.RunPython(mark_hidden_by_rule, migrations.RunPython.noop),
    ]
