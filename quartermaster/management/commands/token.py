from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign.models import Token, User
from campaign.services.accounts import create_account
from quartermaster import installation
from rules.errors import Invalid


class Command(BaseCommand):
    help = "Prints a new API token for a user, and nothing else."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create", action="store_true", help="Make the user, if there is none.")

    def handle(self, *, name: str, create: bool, **options: Any) -> str:
        with installation.exclusively():
            installation.migrate()
            user = User.objects.named(name).first()
            if not user and not create:
                raise CommandError(f"Nobody is called {name}. Add --create to make that user.")
            try:
                _token, secret = Token.issue(user or create_account(name), "Command line")
            except Invalid as error:
                raise CommandError(error) from None
        return secret
