from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chat", "0002_history_cap")]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="understood",
            field=models.JSONField(
                blank=True, default=dict, help_text="How the question was read. Redacted."
            ),
        ),
    ]
