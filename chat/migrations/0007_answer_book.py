import chat.models.editorial
import django.contrib.postgres.fields
from django.db import migrations, models


def forget_private_suggestions(apps, schema_editor):
    """A curated answer's first example was offered as a follow-up, and may be a student's own words."""
    examples = apps.get_model("chat", "CuratedAnswer").objects.values_list("examples", flat=True)
    firsts = {text.strip().splitlines()[0].strip() for text in examples if text.strip()}
    answers = apps.get_model("chat", "Answer").objects
    for pk, offered in answers.filter(suggestions__has_any_keys=list(firsts)).values_list("pk", "suggestions"):
        answers.filter(pk=pk).update(suggestions=[text for text in offered if text not in firsts])


class Migration(migrations.Migration):

    dependencies = [
        ('chat', '0006_answer_office'),
    ]

    operations = [
        migrations.CreateModel(
            name='Draft',
            fields=[
                ('key', models.TextField(help_text="A standard question's id, or a card's question.", primary_key=True, serialize=False)),
                ('state', models.CharField(blank=True, choices=[('answered', 'Answered'), ('records', 'Answered from campus facts'), ('unsure', 'Unsure'), ('disagree', 'Pages disagree'), ('silent', 'The site does not say')], max_length=10)),
                ('quotation', models.JSONField(null=True)),
                ('text', models.TextField(blank=True, help_text='Markdown, if a language model wrote it.')),
                ('sources', models.JSONField(default=list, help_text='Of the text.')),
                ('documents', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), default=list, help_text='Those that it rests on.', size=None)),
                ('revision', models.BigIntegerField(default=0, help_text='Of the corpus, up to which no change affects it.')),
                ('basis', models.BigIntegerField(default=0, help_text='A hash of all else that it was drafted from.')),
                ('due', models.BooleanField(default=False)),
            ],
            options={
                'default_permissions': (),
            },
        ),
        migrations.AlterModelOptions(
            name='curatedanswer',
            options={'verbose_name': 'answer', 'verbose_name_plural': 'answer book'},
        ),
        migrations.AddField(
            model_name='answer',
            name='entry',
            field=models.CharField(blank=True, db_default='', default='', help_text='Of the book.', max_length=60),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='checked_hashes',
            field=models.JSONField(editable=False, help_text='When they were last compared.', null=True),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='is_filed',
            field=models.BooleanField(default=False, editable=False, help_text='Its standard question was sought.'),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='off',
            field=models.BooleanField(default=False, help_text='The question is then searched like any other.', verbose_name='switched off'),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='office',
            field=models.CharField(blank=True, choices=[('admissions', 'Admissions'), ('registrar', 'Registrar'), ('financial_aid', 'Financial aid'), ('billing', 'Billing'), ('graduate', 'Graduate studies'), ('international', 'International students'), ('study_abroad', 'Study abroad'), ('housing', 'Housing'), ('dining', 'Dining'), ('parking', 'Parking and transport'), ('id_card', 'ID card'), ('bookstore', 'Bookstore'), ('health', 'Health'), ('counseling', 'Counseling'), ('disability', 'Disability services'), ('basic_needs', 'Basic needs'), ('childcare', 'Child care'), ('police', 'Police'), ('title_ix', 'Title IX and equity'), ('conduct', 'Dean of students and conduct'), ('advising', 'Advising'), ('tutoring', 'Tutoring'), ('testing', 'Testing'), ('orientation', 'Orientation'), ('honors', 'Honors'), ('library', 'Library'), ('it', 'IT help'), ('career', 'Careers and student jobs'), ('veterans', 'Veterans'), ('recreation', 'Recreation'), ('student_life', 'Clubs and student life'), ('commencement', 'Commencement'), ('alumni', 'Alumni')], default='', help_text='Where the book lists it.', max_length=20),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='owner_is_public',
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='problem',
            field=models.TextField(blank=True, default='', editable=False, help_text='Why it is held.'),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='question',
            field=models.CharField(blank=True, default='', help_text='Your own words for the question. Students may be offered them as a follow-up.', max_length=200, verbose_name='public wording'),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='quotes',
            field=models.JSONField(default=dict, editable=False, help_text='Those lines as they stand now.'),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='rests_on',
            field=models.JSONField(editable=False, help_text='By address, the lines that said it then.', null=True),
        ),
        migrations.AddField(
            model_name='curatedanswer',
            name='standard',
            field=models.CharField(blank=True, default='', max_length=60, verbose_name='standard question'),
        ),
        migrations.AlterField(
            model_name='curatedanswer',
            name='examples',
            field=models.TextField(blank=True, help_text='One a line. They help to match, and students never see them.', verbose_name='other wordings'),
        ),
        migrations.AlterField(
            model_name='curatedanswer',
            name='owner',
            field=models.CharField(help_text='The office that keeps it true. Students see this.', max_length=200),
        ),
        migrations.AlterField(
            model_name='curatedanswer',
            name='source_hashes',
            field=models.JSONField(default=dict, editable=False, help_text='When an editor last saved it.'),
        ),
        migrations.AlterField(
            model_name='curatedanswer',
            name='source_urls',
            field=models.TextField(blank=True, help_text='One address a line. If a fact of the answer leaves them, it is held until you review it.', validators=[chat.models.editorial.page_addresses], verbose_name='source pages'),
        ),
        migrations.AddConstraint(
            model_name='curatedanswer',
            constraint=models.UniqueConstraint(condition=models.Q(('standard', ''), _negated=True), fields=('standard',), name='one_answer_a_question', violation_error_message='That standard question has an answer already. Change that one.'),
        ),
        migrations.RunPython(forget_private_suggestions, migrations.RunPython.noop),
    ]
