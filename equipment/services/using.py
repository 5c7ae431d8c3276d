"""Gear in use: marking it, and spending from it."""

from collections.abc import Sequence

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Game, GameStatus
from equipment.models import Item
from equipment.services.reloading import reload_item as reload_item
from equipment.storing import apply_to_item, mark_used, working_mods
from rules import supplies
from rules.audience import combined
from rules.errors import Invalid


@service("item.use")
def use_item(change: Change, item: Item) -> None:
    change.viewer.require_control(item.holder)
    if change.game_in(GameStatus.PLAYING) and item.gear.trouble:
        change.forbid(f"{item} is {item.gear.trouble}.")
    _tick(change, [item], [])
    change.tell(f"{item.title} is used.", item.audience, item.holder, item)


@service("item.tick")
def tick_used(change: Change, used: Sequence[Item], unused: Sequence[Item] = ()) -> None:
    """The list that anyone who plays on paper ticks by hand. Only a GM takes a tick away."""
    for item in (*used, *unused):
        change.viewer.require_control(item.holder)
    used, unused = [item for item in used if not item.used], [item for item in unused if item.used]
    if unused:
        change.viewer.require_gm("take back a used mark")
    if not used and not unused:
        return
    for item in (*used, *unused):
        change.note(
            f"{item.title} was {'not used' if item.used else 'used'}.", item.audience, item, rule="used_gear"
        )
    _tick(change, used, unused)
    change.tell("The list of used gear is ticked.", combined(item.audience for item in (*used, *unused)))


@service("item.spend")
def spend_from(change: Change, item: Item, amount: int = 1) -> None:
    """Fires shots, takes doses, or uses up part of a stack."""
    change.viewer.require_control(item.holder)
    if amount < 1:
        raise Invalid({"amount": "Spend at least 1."})
    gear = item.standing(change.rules)
    change.forbid(supplies.shortage(gear, amount))
    outcome = supplies.spend(gear, amount)
    apply_to_item(change, item, outcome.effects)
    change.tell(f"{item.title}: {amount} spent, {outcome.text}.", item.audience, item.holder, item)
    change.result = dict(outcome.result)


def open_game(change: Change) -> Game:
    if game := change.game_in(GameStatus.PLAYING, GameStatus.MAINTENANCE):
        return game
    raise Conflict("No game is open. The GM has to start one first.")


def _tick(change: Change, used: Sequence[Item], unused: Sequence[Item]) -> None:
    open_game(change)
    mark_used(change, [*used, *working_mods(change, used)])
    change.update_all(unused, used_in=None, used_by=None)
