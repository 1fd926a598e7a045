from django.db import migrations, models


def drop_vector_indexes(apps, schema_editor):
    for pk in apps.get_model("corpus", "VectorSpace").objects.values_list("pk", flat=True):
        schema_editor.execute(f"DROP INDEX IF EXISTS corpus_embedding_hnsw_{pk:d}")


class Migration(migrations.Migration):
    dependencies = [("corpus", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="vectorspace",
            name="prunings",
            field=models.PositiveIntegerField(default=0, help_text="How often unused vectors were deleted."),
        ),
        migrations.RunPython(drop_vector_indexes, migrations.RunPython.noop),
    ]
