import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from quartermaster import installation
from quartermaster.backups.files import PIPE
from quartermaster.backups.restoring import restore


class Command(BaseCommand):
    help = "Fills this installation from a backup, made on either database. Stop the server first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A backup. - is standard input.")
        parser.add_argument("--replace", action="store_true", help="Replace what is here, keeping a copy.")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> str:
        if file == PIPE and sys.stdin.isatty():
            raise CommandError("No backup was piped in. Add < FILE, and in Docker, -T.")
        with installation.exclusively(), installation.with_no_server():
            copy = restore(file, replace=replace)
        done = "Restored the backup." if file == PIPE else f"Restored {file}."
        return done + (f" What it replaced is in {copy}." if copy else "")
