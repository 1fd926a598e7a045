
from django.db import migrations, models


def learn_navigation_again(apps, schema_editor):
    apps.get_model("corpus", "Repeats").objects.update(pages=0)


class Migration(migrations.Migration):

    dependencies = [
        ('corpus', '0002_vectors_in_memory'),
    ]

    operations = [
        migrations.CreateModel(
            name='Unit',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.TextField(unique=True)),
                ('name', models.TextField()),
                ('kind', models.CharField(choices=[('office', 'Student office'), ('campus', 'The whole campus'), ('academic', 'College or department'), ('program', 'Program or center'), ('news', 'News')], max_length=10)),
                ('office', models.CharField(blank=True, help_text='The kind of office, if it is one.', max_length=20)),
            ],
        ),
        migrations.RunPython(learn_navigation_again, migrations.RunPython.noop),
    ]
