"""Stores a long log. `bulk_create` spends longer on each value than the database does."""

from collections.abc import Iterable

from django.db import DEFAULT_DB_ALIAS, connections, models


def pour(model: type[models.Model], rows: Iterable[models.Model]) -> None:
    """The rows learn nothing back, such as an id that the database gave them."""
    database = connections[DEFAULT_DB_ALIAS]
    fields = [each for each in model._meta.concrete_fields if each is not model._meta.auto_field]
    quoted = database.ops.quote_name
    into = f"{quoted(model._meta.db_table)} ({', '.join(quoted(str(each.column)) for each in fields)})"
    values = [
        [each.get_db_prep_save(getattr(row, each.attname), database) for each in fields] for row in rows
    ]
    with database.cursor() as cursor:
        if database.vendor == "postgresql":
            with database.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for each in values:
                    copy.write_row(each)
        else:
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", values)
