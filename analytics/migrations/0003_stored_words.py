from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("analytics", "0002_answer_words")]

    operations = [
        # The log's search. Stored, since parsing again each answer that holds a common word takes minutes.
        migrations.RunSQL(
            """DROP INDEX answer_words;
               ALTER TABLE chat_answer ADD words tsvector
                   GENERATED ALWAYS AS (to_tsvector('english', question || ' ' || text)) STORED;
               CREATE INDEX answer_words ON chat_answer USING gin (words)""",
            """ALTER TABLE chat_answer DROP words;
               CREATE INDEX answer_words ON chat_answer USING gin (to_tsvector('english', question || ' ' || text))""",
        )
    ]
