import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campus', '0008_record_identities'),
    ]

    operations = [
        migrations.CreateModel(
            name='Survey',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('revision', models.BigIntegerField(default=0, help_text='Of the corpus that was surveyed.')),
                ('next_at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
    ]
