from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from quartermaster import installation
from quartermaster.backups.restoring import restore


class Command(BaseCommand):
    help = "Fills this installation from a backup, made on either database. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="Replace what is here, keeping a copy.")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> str:
        with installation.exclusively(), installation.with_no_server():
            copy = restore(file, replace=replace)
        return f"Restored {file}." + (f" What it replaced is in {copy}." if copy else "")
