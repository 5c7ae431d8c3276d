"""Reloading, in every game and by every way in. A game adds only what it costs."""

from rules import supplies
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Remember
from rules.gear import Gear
from rules.numbers import count
from rules.sheet import Sheet

# A character's: for each slow weapon, the actions that they have put into reloading it.
RELOADING = "reloading"


def objection(play: Play, weapon: Gear) -> str:
    """Why the actor could not reload it, however much time they had."""
    system, actor = play.system, play.actor
    return system.fighting.out_of_reach(play.scene, actor, weapon) or system.reload_objection(actor, weapon)


def actions_left(scene: Scene, sheet: Sheet, weapon: Gear, takes: int) -> int:
    """Out of a fight, one go is always enough."""
    spent: int = scene.recall(sheet, RELOADING, {}).get(weapon.id, 0)
    return max(1, takes - spent) if scene.running else 1


def work_on(play: Play, weapon: Gear, takes: int = 1, action: str = "action") -> None:
    """Puts in one of the actions that it takes, which has been paid for. The last one fills the weapon."""
    actor = play.actor
    left = actions_left(play.scene, actor, weapon, takes) - 1
    progress = dict(play.scene.recall(actor, RELOADING, {}))
    spent = progress.pop(weapon.id, 0) + 1
    play.do(Remember(actor.id, RELOADING, (progress | {weapon.id: spent} if left else progress) or None))
    if left:
        news = f"{actor} is reloading {weapon.name}: {count(left, f'more {action}')} to go."
    else:
        news = f"{actor} reloads {weapon.name}: {fill(play, weapon)}."
    # Other sides are not told when it is ready, nor what anyone does between fights.
    play.summarise(news, f"{actor} reloads." if play.scene.running else "")
    play.result |= {"reloaded": not left}


def fill(play: Play, weapon: Gear) -> str:
    filled = play.system.reload(play.actor, weapon)
    play.do(*filled.effects)
    return filled.text


def at_once(play: Play, weapon: Gear) -> None:
    """Where it costs no action."""
    play.forbid(objection(play, weapon))
    work_on(play, weapon)


def from_the_sheet(play: Play, item: Gear) -> None:
    """In a fight, a weapon's own Reload button is the game's action by another way in."""
    fighting = play.system.fighting
    if play.scene.running and fighting.takes_reloads(item) and item.carried and supplies.needs_reload(item):
        fighting.reload_in_turn(play, item)
    else:
        at_once(play, item)
