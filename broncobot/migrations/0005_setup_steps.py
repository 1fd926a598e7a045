from django.db import migrations, models

STEPS = ("campus", "emergency", "crawl", "offices", "book", "widget")


def skip_where_in_use(apps, schema_editor):
    if apps.get_model("corpus", "Document").objects.exclude(origin="starter").exists():
        step = apps.get_model("broncobot", "SetupStep")
        step.objects.bulk_create(step(name=name) for name in STEPS)


class Migration(migrations.Migration):
    dependencies = [("broncobot", "0004_sign_on"), ("corpus", "0001_initial")]

    operations = [
        migrations.CreateModel(
            name="SetupStep",
            fields=[("name", models.CharField(max_length=20, primary_key=True, serialize=False))],
            options={"verbose_name": "set-up", "verbose_name_plural": "set-up", "default_permissions": ()},
        ),
        migrations.RunPython(skip_where_in_use, migrations.RunPython.noop),
    ]
