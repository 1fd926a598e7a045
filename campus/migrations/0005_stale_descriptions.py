from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campus", "0004_upload")]

    operations = [
        migrations.CreateModel(
            name="StaleDescriptions",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=20)),
            ],
        ),
        migrations.RemoveIndex(model_name="course", name="course_requires"),
    ]
