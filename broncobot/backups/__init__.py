"""A backup is a zip of one COPY file a table, so it needs no pg_dump and suits any PostgreSQL version."""
