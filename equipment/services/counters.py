"""Losing the shots or power that an item no longer has room for, whatever took the room away."""

from django.db.models import F, Q

from campaign.journal import Change, settles
from campaign.models import Game, GameStatus, HouseQuality, Talent
from equipment.models import Item

OVERFULL = Q(power_left__gt=F("power_lasts")) | Q(charges_left__gt=F("charges"))


@settles
def trim_the_overfull(change: Change) -> None:
    """Such as a gun that has left a thrifty owner, or whose magazine's quality has been deleted."""
    if not _may_have_lost_room(change):
        return
    overfull = change.read(change.campaign.items.filter(OVERFULL))
    # An open wizard has the only word on power.
    settled = {"power_left"} if overfull and change.game_in(GameStatus.MAINTENANCE) else set()
    for item in overfull:
        kept = {key: most for key, most in item.trimmed(change.rules).items() if key not in settled}
        with change.deriving():
            if kept and change.update(item, **kept):
                change.wake(item.audience)


def _may_have_lost_room(change: Change) -> bool:
    """Most changes cannot have, and they cost no query."""
    if not change.touched_models.isdisjoint({Talent, HouseQuality, Game}):
        return True
    items = (*change.touched_rows(Item), *change.deleted_rows(Item))
    return any(item.overfull or item.fitted_to_id or change.was(item, "fitted_to_id") for item in items)
