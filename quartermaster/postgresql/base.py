from typing import Any

from django.core.exceptions import ImproperlyConfigured

try:
    import psycopg
except ImportError as error:
    raise ImproperlyConfigured(
        "DATABASE_URL is set, but PostgreSQL's client library is missing. Install libpq (libpq5 on Debian)."
    ) from error

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    """On finding one pooled connection broken, it replaces every broken one.

    A restart of PostgreSQL breaks them all. The pool's own health check waits twice as long after each, so
    with a full pool a request would time out before reaching a good one.
    """

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection, pool = super().get_new_connection(conn_params), self.pool
        if not pool:
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.Error:
            pool.putconn(connection)
            pool.check()
            return super().get_new_connection(conn_params)
        return connection
