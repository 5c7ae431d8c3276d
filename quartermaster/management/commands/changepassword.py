from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from campaign.lockouts import unlock
from campaign.models import User
from quartermaster import installation


class Command(changepassword.Command):
    help = "Sets a user's password, and lifts any lock-out. The name can be in any letter case."
    requires_migrations_checks = False

    def handle(self, *args: Any, username: str | None, **options: Any) -> str:
        with installation.exclusively():
            installation.migrate()
        if not (user := User.objects.named(username or "").first()):
            raise CommandError(f"Nobody is called {username}." if username else "Give the user's name.")
        done = super().handle(*args, username=user.username, **options)
        unlock(user)
        return str(done)
