"""Getting a weapon back into action: reloading it, letting it cool, picking it up."""

from rules import supplies
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Equip, Hinder, Remember, Unhinder
from rules.gear import NOT_CARRIED, Gear, Hindrance
from rules.inquisitor.plan import Step
from rules.inquisitor.weapons import is_gun
from rules.numbers import count
from rules.sheet import Sheet

# The table's: for each hot weapon, the last round in which it cannot be touched.
HOT_UNTIL = "hot_until"
# A character's: for each weapon, the actions that they have put into reloading it.
RELOADING = "reloading"


def is_dropped(item: Gear) -> bool:
    return not item.carried


def is_hot(item: Gear) -> bool:
    return Hindrance.TOO_HOT in item.hindrances


def is_empty(item: Gear) -> bool:
    return item.charges_left == 0 or Hindrance.OUT_OF_AMMO in item.hindrances


def takes_reloads(item: Gear) -> bool:
    return is_gun(item) and (item.charges is not None or is_empty(item))


def reload_actions_left(scene: Scene, sheet: Sheet, weapon: Gear) -> int:
    spent: int = scene.recall(sheet, RELOADING, {}).get(weapon.id, 0)
    takes: int = weapon.profile.get("reload", 1)
    return max(1, takes - spent) if scene.running else 1


def cannot_reload(play: Play, step: Step) -> str:
    weapon = step.gear(play.actor)
    if not weapon:
        return f"{play.actor} has nothing to reload."
    if not play.actor.within_reach(weapon):
        return f"{weapon.name} has to be picked up first."
    return supplies.reload_objection(play.actor, weapon)


def reload(play: Play, step: Step) -> None:
    actor, weapon = play.actor, step.gear(play.actor)
    if not weapon:
        play.summarise(f"{actor} has nothing to reload.")
        return
    left = reload_actions_left(play.scene, actor, weapon) - 1
    progress = dict(play.scene.recall(actor, RELOADING, {}))
    spent = progress.pop(weapon.id, 0)
    play.do(Remember(actor.id, RELOADING, progress | ({weapon.id: spent + 1} if left else {}) or None))
    if left:
        news = f"{actor} is reloading {weapon.name}: {count(left, 'more action')} to go."
    else:
        news = f"{actor} reloads {weapon.name}: {fill(play, weapon)}."
    play.summarise(news, f"{actor} is reloading.")
    play.result |= {"reloaded": not left}


def fill(play: Play, weapon: Gear) -> str:
    filled = supplies.reload(play.actor, weapon)
    play.do(*filled.effects)
    return filled.text


def cannot_pick_up(play: Play, step: Step) -> str:
    item = step.gear(play.actor)
    if not item or not is_dropped(item):
        return f"{item.name} is not on the ground." if item else f"{play.actor} has dropped nothing."
    return f"{item.name} is too hot to touch." if is_hot(item) else ""


def pick_up(play: Play, step: Step) -> None:
    actor, item = play.actor, step.gear(play.actor)
    if item:
        take_in_hand(play, item)
    play.summarise(f"{actor} picks up {item.name if item else 'nothing'}.", f"{actor} {step.deed.does}.")


def take_in_hand(play: Play, item: Gear) -> None:
    lifted = (*sorted(NOT_CARRIED), Hindrance.TOO_HOT)
    play.do(*(Unhinder(item.id, hindrance) for hindrance in lifted), Equip(item.id))


def overheat(play: Play, weapon: Gear, turns: int) -> None:
    play.do(Hinder(weapon.id, Hindrance.TOO_HOT))
    if play.scene.running:
        hot = play.scene.recall(None, HOT_UNTIL, {})
        play.do(Remember(None, HOT_UNTIL, hot | {weapon.id: play.scene.round + turns}))
    play.say(f"{weapon.name} is too hot to touch for {count(turns, 'turn')}.", rule="plasma")


def hot_until(scene: Scene, item: Gear) -> int | None:
    """The last round in which it cannot be touched, if that is being counted."""
    return scene.recall(None, HOT_UNTIL, {}).get(item.id) if is_hot(item) else None


def cool_in_time(play: Play) -> None:
    for sheet in play.scene.fighters:
        for item in filter(is_hot, sheet.gear):
            # One that overheated before this encounter began has had time enough.
            if (hot_until(play.scene, item) or 0) < play.scene.round:
                cool(play, sheet, item)


def cool(play: Play, bearer: Sheet, item: Gear) -> None:
    play.do(Unhinder(item.id, Hindrance.TOO_HOT))
    play.say(f"{bearer}’s {item.name} has cooled.", bearer.audience, rule="plasma")
