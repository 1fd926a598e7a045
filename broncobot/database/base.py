"""Django's PostgreSQL backend, quick to recover from a restart of the server."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """One dead connection condemns the rest. The pool's own check would pause for seconds after each."""
        connection = super().get_new_connection(conn_params)
        if not self.pool:
            return connection
        try:
            self.pool.check_connection(connection)
        except psycopg.OperationalError:
            self.pool.putconn(connection)
            self.pool.drain()
            return super().get_new_connection(conn_params)
        return connection
