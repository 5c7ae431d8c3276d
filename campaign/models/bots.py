from django.db import models

from campaign.models.accounts import Credential
from campaign.models.campaigns import Member

# With " (bot)" after it, this fits where the log keeps a user's name.
BOT_NAME_LENGTH = 30


class Bot(Credential):
    """A program at the table. It is no user, so nothing that asks for one can mistake it for its maker."""

    PREFIX = "qmbot_"
    is_authenticated = True

    name = models.CharField(max_length=BOT_NAME_LENGTH)
    maker = models.ForeignKey(Member, models.CASCADE, related_name="bots")

    @property
    def signature(self) -> str:
        """No user's name has a space, so a bot cannot pass for one."""
        return f"{self.name} (bot)"
