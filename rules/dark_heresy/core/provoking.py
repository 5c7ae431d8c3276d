"""What moving and shooting do to engagements, and when they offer an attack of opportunity."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.core.pairs import are_engaged, engage, engaged_with, part
from rules.dark_heresy.core.weapons import is_pistol, is_reach_weapon, is_weapon
from rules.dark_heresy.costs import DEFENSIVE_STANCE, held_action
from rules.fields import Flag
from rules.gear import Gear
from rules.sheet import Sheet

TWO_HANDED = ("basic", "heavy")


def is_enemy(play: Play, sheet: Sheet) -> bool:
    return sheet.side != play.actor.side


ENGAGE = someone("engage", "End next to an enemy, and engage them", is_enemy, required=False)
AT_REACH = Flag("at_reach", "From outside their area, with a reach weapon")
ENTERING = someone("entering", "Comes within 1 m of", is_enemy, required=False, many=True)
# A move declares these inputs, takes `skips=arrival_skips`, and ends by calling `arrive`.
MOVE_INPUTS = (ENGAGE, AT_REACH, replace(ENTERING, label="Also passes within 1 m of"))


def in_hand(sheet: Sheet) -> list[Gear]:
    return [item for item in sheet.gear if is_weapon(item) and item.equipped and item.usable]


def reach_weapons(sheet: Sheet) -> list[Gear]:
    return list(filter(is_reach_weapon, in_hand(sheet)))


def has_reach(sheet: Sheet) -> bool:
    return bool(reach_weapons(sheet))


def can_intercept(scene: Scene, sheet: Sheet) -> bool:
    held = held_action(scene, sheet)
    ready = held is not None and held.action == "attack" and has_reach(sheet)
    return ready and not scene.system.fighting.cannot_act(sheet)


def arrival_skips(play: Play) -> Iterator[str]:
    if not play.scene.running:
        yield from (ENGAGE.key, ENTERING.key)
    if not (play[ENGAGE.key] and has_reach(play.actor)):
        yield AT_REACH.key


def arrive(play: Play, *, running: bool = False) -> None:
    """Coming close engages only someone in defensive stance. Running close gives the rest a free attack."""
    actor, approached = play.actor, list(play[ENTERING.key] or ())
    if play[ENGAGE.key] and not running:
        engage(play, actor, play.who(ENGAGE.key), reach=bool(play[AT_REACH.key]))
        approached.append(play[ENGAGE.key])
    for enemy in (play.scene.sheets[each] for each in dict.fromkeys(approached)):
        on_guard = enemy.has_condition(DEFENSIVE_STANCE) and not play.system.fighting.cannot_act(enemy)
        if on_guard and enemy.id in (play[ENTERING.key] or ()):
            engage(play, enemy, actor)
        if can_intercept(play.scene, enemy):
            _offer(play, enemy, "intercept", f"{actor} comes at {enemy}, who may stop them at reach.")
        elif running:
            offer_attack(play, enemy, f"{actor} runs close to {enemy}")


def provoke_by_leaving(play: Play) -> None:
    """An ordinary move ends all of the actor's engagements, and each of those enemies may strike."""
    for enemy in engaged_with(play.scene, play.actor):
        break_away(play, enemy)


def break_away(play: Play, enemy: Sheet) -> None:
    part(play, play.actor, enemy)
    offer_attack(play, enemy, f"{play.actor} moves away from {enemy}")


def shooting_objection(play: Play, weapon: Gear, target: Sheet) -> str:
    if is_pistol(weapon) or not are_engaged(play.scene, play.actor, target):
        return ""
    return f"{play.actor} is engaged with {target}, so can use only a pistol or a psychic power at range."


def provoke_by_shooting(play: Play, weapon: Gear) -> None:
    if is_pistol(weapon):
        return
    for enemy in filter(_ready_for_melee, engaged_with(play.scene, play.actor)):
        offer_attack(play, enemy, f"{play.actor} makes a ranged attack while engaged with {enemy}")


def offer_attack(play: Play, enemy: Sheet, cause: str) -> None:
    """One action offers each enemy one attack at most."""
    offered = any(ask.character == enemy.id and ask.action == "opportunity_attack" for ask in play.asks)
    if not offered and not play.system.fighting.cannot_act(enemy):
        _offer(play, enemy, "opportunity_attack", f"{cause}, who may make an attack of opportunity.")


def _offer(play: Play, enemy: Sheet, action: str, text: str) -> None:
    """Whether anyone notices the hidden is for the GM."""
    play.ask(enemy, action, text, for_gm=play.actor.hidden, optional=True, target=play.actor.id)


def _ready_for_melee(sheet: Sheet) -> bool:
    """Everyone is, unless a long gun is all that they have in their hands."""
    classes = {each.profile.get("class") for each in in_hand(sheet)} - {"thrown"}
    clawed = any("natural" in each.traits and each.usable for each in sheet.gear)
    return clawed or not classes or not classes.issubset(TWO_HANDED)
