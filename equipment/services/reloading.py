"""Reloading a weapon from the sheet."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.plays import playing_as
from equipment.models import Item
from rules.combat import reloading


@service("item.reload")
def reload_item(change: Change, item: Item, ammunition: str | None = None) -> None:
    """`ammunition` is the id of what to load, if it is not to be the usual."""
    change.viewer.require_control(item.holder)
    if not item.character:
        raise Conflict("Someone has to take it out of the stash first.")
    with playing_as(change, item.character, takes_turn=True) as play:
        reloading.from_the_sheet(play, item.gear, ammunition)
