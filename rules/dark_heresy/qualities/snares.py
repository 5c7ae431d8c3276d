"""Getting out of a weapon's snare. It is told from a psyker's by having a difficulty."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.conditions import Condition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.holds import SNARED, weapons_snare
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.psychic.sustained import snares_on
from rules.dark_heresy.stats import characteristic
from rules.effects import AddCondition, EndCondition
from rules.fields import Choice
from rules.modifiers import Term
from rules.qualities.quality import Rider
from rules.sheet import Sheet

STAT = Choice("stat", "By", "s", options={"s": "Strength", "ag": "Agility"})


def tighten(play: Play, sheet: Sheet, condition: Condition, rider: Rider) -> Condition:
    """Of two snares, the harder stands."""
    if condition.name != SNARED:
        return condition
    difficulty, held_at = rider.difficulty.given(), weapons_snare(sheet)
    if sheet.has_condition(SNARED) and (held_at is None or difficulty < held_at):
        play.do(EndCondition(sheet.id, SNARED))
    return replace(condition, test_difficulty=difficulty)


def _objection(play: Play) -> str:
    if weapons_snare(play.actor) is None:
        return f"No weapon has snared {play.actor}."
    return unaffordable(play, Cost.FULL)


def _suggest(play: Play) -> Iterator[Suggestion]:
    if weapons_snare(play.actor) is not None:
        yield Suggestion("Escape the snare", condition=SNARED)


@action(
    "Escape a snare",
    STAT,
    MODIFIER,
    cost=Cost.FULL,
    group="Recovery",
    objection=_objection,
    suggest=_suggest,
    prefill=lambda play: {STAT.key: max(STAT.options, key=lambda stat: characteristic(play.actor, stat))},
)
def escape_snare(play: Play) -> None:
    """Burst it with Strength, or wriggle out with Agility. It is as hard as avoiding it was."""
    pay(play, Cost.FULL)
    actor = play.actor
    free = check(
        play, play[STAT.key], "To escape", Term("the snare", weapons_snare(actor) or 0), rule="snares"
    ).success
    if free:
        play.do(EndCondition(actor.id, SNARED))
        if snares_on(play.scene, actor):
            play.do(AddCondition(actor.id, Condition(SNARED)))
    play.summarise_for_all(f"{actor} {'gets' if free else 'fails to get'} out of the snare.")
    play.result = {"success": free}


CHAPTER = Chapter(actions=(escape_snare,), inflicting=(tighten,))
