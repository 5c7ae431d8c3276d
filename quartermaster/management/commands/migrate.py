from typing import Any

from django.core.management.commands import migrate

from quartermaster import installation


class Command(migrate.Command):
    help = "Brings the database up to date. An SQLite database is first copied into the data folder."

    def handle(self, *args: Any, **options: Any) -> None:
        with installation.exclusively(), installation.copying_first():
            installation.check_database()
            super().handle(*args, **options)
