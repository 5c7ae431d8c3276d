import sys
from pathlib import Path
from typing import Any
from zipfile import is_zipfile

from django.core.management import BaseCommand, CommandError, CommandParser

from quartermaster import installation
from quartermaster.backups.files import PIPE, explained, scratch_file, send
from quartermaster.backups.making import back_up


class Command(BaseCommand):
    help = "Writes everything in this installation to one file. The server can keep running."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="For example, quartermaster.zip. - is standard output.")
        parser.add_argument("--overwrite", action="store_true", help="Replace a backup of that name.")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> str:
        if file == PIPE:
            back_up_to_pipe()
            return ""
        with installation.exclusively():
            with explained(f"Cannot back up to {file}"):
                check_destination(file, overwrite=overwrite)
            installation.check_database()
            back_up(file)
        return f"Backed up to {file}."


def back_up_to_pipe() -> None:
    if sys.stdout.isatty():
        raise CommandError("A terminal cannot hold a backup. Add > FILE, and in Docker, -T.")
    with explained("Cannot back up"), scratch_file() as backup:
        with installation.exclusively():
            installation.check_database()
            back_up(backup)
        send(backup)


def check_destination(file: Path, *, overwrite: bool) -> None:
    if not file.exists():
        return
    # A slip in the name must not cost the database itself.
    if not file.is_file() or (file.stat().st_size and not is_zipfile(file)):
        raise CommandError(f"{file} already exists, and is not a backup. Give another name.")
    if not overwrite:
        raise CommandError(f"{file} already exists. Add --overwrite to replace it.")
