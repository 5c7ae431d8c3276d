"""Bots, and the remarks that are all they can write. Like a membership, none of this is ever undone."""

from django.db.models import QuerySet

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.live import relay
from campaign.live.switchboard import Signal
from campaign.models import Bot, Campaign, Role
from rules.audience import GM_ONLY

MAX_BOTS = 20
REMARK_LENGTH = 500


def bots_of(campaign: Campaign) -> QuerySet[Bot]:
    return Bot.objects.filter(maker__campaign=campaign).select_related("maker__user")


@service("bot.create", undoable=False)
def make_bot(change: Change, secret: str, name: str, read_only: bool = False) -> None:
    """The caller holds the secret, since whatever a service answers is kept in the journal."""
    change.viewer.require_gm("make a bot")
    maker = change.campaign.members.filter(user=change.viewer.user, role=Role.GM).first()
    if not maker:
        raise Conflict("You are no longer a GM of this campaign.")
    if bots_of(change.campaign).count() >= MAX_BOTS:
        raise Conflict(f"A campaign can have {MAX_BOTS} bots. Revoke one first.")
    bot = Bot.objects.create(
        maker=maker, name=name, read_only=read_only, digest=Bot.digest_of(secret), created_at=change.now()
    )
    change.tell(f"Made the bot “{bot}”.", GM_ONLY)
    change.result = {"id": bot.id}


@service("bot.revoke", undoable=False)
def revoke_bot(change: Change, bot: Bot) -> None:
    change.viewer.require_gm("revoke a bot")
    if dismiss(bots_of(change.campaign).filter(id=bot.id)):
        change.tell(f"Revoked the bot “{bot}”.", GM_ONLY)


def dismiss(bots: QuerySet[Bot]) -> int:
    """Ends their streams too. Gives how many there were."""
    relay.send(Signal.HANG_UP, list(bots.values_list("id", flat=True)))
    return bots.delete()[0]


@service("remark", undoable=False)
def remark(change: Change, text: str, bot: Bot | None = None) -> None:
    """It reads nothing of the campaign, so neither its answer nor a refusal can give a secret away."""
    if bot:
        change.entry.user_name = bot.signature
    change.tell(f"{change.entry.user_name}: “{text}”")
