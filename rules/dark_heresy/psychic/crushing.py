"""Crush: Toughness against the harm, and Agility against the snare."""

from collections.abc import Iterator

from rules.combat.actions import FOR_THE_GM, Suggestion, Timing, action
from rules.combat.play import Play
from rules.conditions import Condition
from rules.dark_heresy.checks import check
from rules.dark_heresy.core.harm import wound
from rules.dark_heresy.core.holds import SNARED
from rules.dark_heresy.psychic.opposing import WARDING, succumbs, warding
from rules.dark_heresy.psychic.powers import GROUP, POWER
from rules.dark_heresy.psychic.sustained import Sustained, is_awake
from rules.dark_heresy.psychic.upkeep import BY_SNARES, HELPLESS, take_up
from rules.effects import AddCondition
from rules.notation import Notation


@action("Resist being crushed", WARDING, group=GROUP, timing=Timing.PROMPT)
def resist_crush(play: Play) -> None:
    """Toughness, opposed by the focus test, keeps off the harm. Failing that, Agility keeps off the snare."""
    actor, carried = play.actor, play.carried
    crushed = succumbs(play, "t", warding(play), rule="crush")
    if crushed and "damage" in carried:
        damage = play.total(Notation.read(carried["damage"]), "Crush damage")
        wound(play, actor, damage, penetration=carried["penetration"], rule="crush", by=POWER)
    snared = crushed and _snare(play)
    outcome = "is crushed" if crushed else "resists being crushed"
    play.summarise_for_all(f"{actor} {outcome}{' and snared' if snared else ''}.")
    play.result = {"resisted": not crushed, "snared": snared}


def _snare(play: Play) -> bool:
    psyker = play.scene.sheets.get(play.carried["psyker"])
    if not (psyker and is_awake(psyker)):
        return False
    if check(play, "ag", "To avoid the snare", warding(play), rule="crush").success:
        return False
    take_up(play, psyker, Sustained.unpacked(play.carried["sustained"]))
    play.do(AddCondition(play.actor.id, Condition(SNARED)))
    return True


def _not_snared(play: Play) -> str:
    if play.actor.has_condition(HELPLESS):
        return f"{play.actor} is already helpless."
    return "" if play.actor.has_condition(SNARED) else f"{play.actor} is not snared."


def _suggest(play: Play) -> Iterator[Suggestion]:
    if not _not_snared(play):
        yield Suggestion("Make helpless", condition=SNARED)


@action(
    "Make helpless with snares",
    group=FOR_THE_GM,
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=_not_snared,
    suggest=_suggest,
)
def make_helpless(play: Play) -> None:
    """For when enough snares hold them. It lasts until the last one is let go."""
    play.do(AddCondition(play.actor.id, Condition(HELPLESS, reminder=BY_SNARES)))
    play.summarise_for_all(f"The snares leave {play.actor} helpless.")
