"""Empties the database after a test that commits, in a tenth of the time that Django's flush takes."""

from django.db import connection, transaction

# Django would work their rows out again from the models.
MADE_BY_MIGRATE = ("django_content_type", "auth_permission", "auth_group", "auth_group_permissions")


def emptier():
    """Call it on a database that has just been migrated."""
    tables = connection.introspection.django_table_names(only_existing=True, include_views=False)
    rows = {}
    with connection.cursor() as cursor:
        for table in MADE_BY_MIGRATE:
            cursor.execute(f"SELECT json_agg(each)::text FROM {table} each")
            (rows[table],) = cursor.fetchone()

    def empty(test_case):
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(tables)}")  # waits for any thread that still writes
            cursor.execute("SET LOCAL session_replication_role = replica")  # checks no foreign keys
            cursor.execute("".join(f"DELETE FROM {table};" for table in tables))
            for table, saved in rows.items():
                cursor.execute(
                    f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s)", [saved]
                )

    return empty
