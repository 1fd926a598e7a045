from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("scraper", "0001_initial")]

    operations = [
        migrations.RenameField("address", "tries", "crashes"),
        migrations.AlterField(
            "address",
            "crashes",
            models.PositiveSmallIntegerField(default=0, help_text="Attempts at this run that it ended."),
        ),
    ]
