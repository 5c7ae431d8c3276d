"""Putting manacles on a captive. The pair stays on its owner's sheet, and the captive gets a condition."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, KnownCondition
from rules.dark_heresy.core.holds import held_by
from rules.dark_heresy.core.tools import lacks, tool, use_tool
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.skills.tools import GEAR
from rules.effects import AddCondition, EndCondition, Equip, Lasts, Remember
from rules.fields import Flag
from rules.gear import Gear
from rules.modifiers import Modifier
from rules.sheet import Sheet

MANACLES, MANACLED = "manacles", "manacled"
CONDITIONS = {
    MANACLED: KnownCondition(
        "Until someone unlocks them.", (Modifier("ws", -40), Modifier("bs", -40)), binds=True
    )
}


def _worn(sheet: Sheet) -> list[Gear]:
    return [each for each in sheet.gear if MANACLES in each.traits and each.equipped]


def _in_irons(sheet: Sheet) -> bool:
    return sheet.has_condition(MANACLED) or bool(_worn(sheet))


def _spare(scene: Scene, pairs: Gear) -> int:
    captives = (each for each in scene.sheets.values() if each.has_condition(MANACLED))
    return (
        pairs.quantity - pairs.equipped - sum(scene.recall(each, MANACLES) == pairs.id for each in captives)
    )


def _can_resist(play: Play, sheet: Sheet) -> bool:
    return not (play.system.fighting.cannot_act(sheet) or held_by(play.scene, sheet))


@action(
    "Put manacles on someone",
    tool("Manacles", MANACLES),
    someone("target", "Captive", lambda play, sheet: sheet.id != play.actor.id and not _in_irons(sheet)),
    Flag("submits", "They submit, or are overpowered"),
    cost=Cost.FULL,
    group=GEAR,
    objection=lambda play: lacks(MANACLES, "manacles")(play) or unaffordable(play, Cost.FULL),
    skips=lambda play: ("submits",) if play["target"] and not _can_resist(play, play.who("target")) else (),
)
def manacle(play: Play) -> None:
    """The captive has −40 Weapon Skill and Ballistic Skill until they are taken off."""
    actor, target, pairs = play.actor, play.who("target"), use_tool(play)
    if _spare(play.scene, pairs) < 1:
        play.forbid(f"{actor} has no pair of {pairs.name} to spare.")
    if _can_resist(play, target) and not play["submits"]:
        play.forbid(f"{target} has to submit, or be held or unable to act.")
    pay(play, Cost.FULL)
    play.do(AddCondition(target.id, Condition(MANACLED)), Remember(target.id, MANACLES, pairs.id, Lasts.GAME))
    play.announce(f"{target} has −40 Weapon Skill and Ballistic Skill.", rule="manacles")
    play.summarise_for_all(f"{actor} manacles {target}.")


def _seen_in_irons(play: Play, sheet: Sheet) -> bool:
    return sheet.has_condition(MANACLED) or (play.knows(sheet) and bool(_worn(sheet)))


def _removal_objection(play: Play) -> str:
    if not any(play.sees(each) and _seen_in_irons(play, each) for each in play.scene.sheets.values()):
        return "Nobody here is in manacles."
    return unaffordable(play, Cost.FULL)


def _suggest_removal(play: Play) -> Iterator[Suggestion]:
    if play.actor.has_condition(MANACLED):
        yield Suggestion("Take them off", {"target": play.actor.id}, condition=MANACLED)


@action(
    "Take manacles off",
    someone("target", "Captive", _seen_in_irons),
    Flag("unlocked", "They have the key, or have beaten the lock"),
    cost=Cost.FULL,
    group=GEAR,
    objection=_removal_objection,
    suggest=_suggest_removal,
    skips=lambda play: () if play["target"] == play.actor.id else ("unlocked",),
)
def unmanacle(play: Play) -> None:
    """Free a captive. The pair can then be used again."""
    actor, target = play.actor, play.who("target")
    if target.id == actor.id and not play["unlocked"]:
        play.forbid(f"{actor} needs the key, or to beat the lock.")
    pay(play, Cost.FULL)
    play.do(EndCondition(target.id, MANACLED), Remember(target.id, MANACLES, None))
    play.do(*(Equip(each.id, False) for each in _worn(target)))
    news = f"{actor} gets out of the manacles." if target.id == actor.id else f"{actor} unlocks {target}."
    play.summarise_for_all(news)
