import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("campus", "0008_record_identities"), ("chat", "0005_provider_errors")]

    operations = [
        migrations.AddField(
            model_name="answer",
            name="office",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campus.office",
            ),
        ),
    ]
