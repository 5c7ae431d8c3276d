"""Reloading a weapon, and picking one up."""

from collections.abc import Iterator

from rules import supplies
from rules.combat import reloading
from rules.combat.actions import Suggestion, action
from rules.combat.inputs import something
from rules.combat.play import Play
from rules.combat.reloading import RELOADING as RELOADING
from rules.dark_heresy.core.weapons import chosen_weapon, is_gun, is_weapon
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.effects import Equip, Unhinder
from rules.gear import Gear, Hindrance, Kind


def takes_reloads(item: Gear) -> bool:
    return is_gun(item) or bool(is_weapon(item) and item.ammunition)


def _needs_reload(item: Gear) -> bool:
    return takes_reloads(item) and item.carried and supplies.needs_reload(item)


def _is_empty(item: Gear) -> bool:
    return _needs_reload(item) and (item.charges_left == 0 or Hindrance.OUT_OF_AMMO in item.hindrances)


def _cannot_reload(play: Play) -> str:
    if not any(map(_needs_reload, play.actor.gear)):
        return f"{play.actor} has nothing to reload."
    return unaffordable(play, Cost.HALF)


def _suggest_reload(play: Play) -> Iterator[Suggestion]:
    for weapon in filter(_is_empty, play.actor.gear) if play.scene.running else ():
        yield Suggestion("Reload", {"weapon": weapon.id}, item=weapon.id)


@action(
    "Reload",
    something("weapon", "Weapon", _needs_reload),
    cost="As the weapon",
    group="Gear",
    objection=_cannot_reload,
    suggest=_suggest_reload,
)
def reload(play: Play) -> None:
    """Fills it from carried ammunition. A slow weapon takes a Full action on each of several turns."""
    weapon = chosen_weapon(play)
    play.forbid(reloading.objection(play, weapon))
    turns, _, length = weapon.profile.get("reload", "full").rpartition("_")
    pay(play, Cost.HALF if length == "half" else Cost.FULL)
    reloading.work_on(play, weapon, int(turns or 1), "Full action")


def _is_dropped(item: Gear) -> bool:
    return Hindrance.DROPPED in item.hindrances


def _cannot_pick_up(play: Play) -> str:
    if not any(map(_is_dropped, play.actor.gear)):
        return f"{play.actor} has dropped nothing."
    return unaffordable(play, Cost.HALF)


def _suggest_picking_up(play: Play) -> Iterator[Suggestion]:
    for item in filter(_is_dropped, play.actor.gear):
        yield Suggestion("Pick it up", {"item": item.id}, item=item.id)


@action(
    "Pick something up",
    something("item", "What", _is_dropped),
    cost=Cost.HALF,
    group="Gear",
    objection=_cannot_pick_up,
    suggest=_suggest_picking_up,
)
def pick_up(play: Play) -> None:
    """Takes back something that was dropped."""
    item = play.which("item")
    assert item
    pay(play, Cost.HALF)
    play.do(Unhinder(item.id, Hindrance.DROPPED), Equip(item.id, item.kind == Kind.WEAPON))
    play.summarise(f"{play.actor} picks up {item.name}.", f"{play.actor} picks something up.")
