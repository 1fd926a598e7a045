from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scraper", "0002_count_crashes")]

    operations = [
        migrations.AddField(
            model_name="address",
            name="warning",
            field=models.TextField(blank=True, help_text="What its last reading had to leave out."),
        )
    ]
