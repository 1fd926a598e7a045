from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("analytics", "0001_initial")]

    operations = [
        # The log's search.
        migrations.RunSQL(
            "CREATE INDEX answer_words ON chat_answer USING gin (to_tsvector('english', question || ' ' || text))",
            "DROP INDEX answer_words",
        )
    ]
