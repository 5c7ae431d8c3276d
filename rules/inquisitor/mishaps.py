"""Risky movement going wrong: trips, tumbles, falls and short jumps."""

from fractions import Fraction

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.effects import AddCondition
from rules.fields import Choice, Whole
from rules.inquisitor.injuries import Hit, injure, roll_location
from rules.inquisitor.moves import GAP, YARDS, leap
from rules.inquisitor.plan import Step
from rules.inquisitor.stats import LOCATIONS, PRONE, STUNNED
from rules.inquisitor.tables import RISKS, Risk
from rules.notation import Notation
from rules.numbers import divide

REST_OF_THE_ROUND = "round"


def stumble(play: Play, step: Step) -> None:
    actor, risk = play.actor, RISKS[step.risk]
    if risk.prone:
        play.do(AddCondition(actor.id, Condition(PRONE)))
    if risk.stunned:
        play.do(AddCondition(actor.id, _stun(play, risk)))
    play.summarise_for_all(f"{actor} {risk.happens}.")


def _stun(play: Play, risk: Risk) -> Condition:
    if risk.stunned == REST_OF_THE_ROUND:
        return Condition(STUNNED, until=Until.ROUND_ENDS)
    turns = play.total(Notation.read(risk.stunned), "Turns stunned")
    if risk.yards_per_stun_turn:
        turns += play[YARDS.key] // risk.yards_per_stun_turn
    return Condition(STUNNED, until=Until.TURNS, turns=turns)


def fall(play: Play, step: Step) -> None:
    stumble(play, step)
    play.ask(play.actor, "fall_damage", f"{play.actor} has fallen. Does it hurt them?", for_gm=True)


@action(
    "Damage from a fall",
    Whole("damage", "Damage", 0, help="Nothing comes off it for armour or a force field."),
    Choice("location", "Location", options=LOCATIONS, help="With none chosen, it is rolled."),
    timing=Timing.PROMPT,
)
def fall_damage(play: Play) -> None:
    """The GM decides what the fall does."""
    actor, damage = play.actor, play["damage"]
    if damage:
        injure(play, actor, Hit(play["location"] or roll_location(play, actor), damage))
    play.summarise(f"{actor} takes {damage or 'no'} damage from the fall.")


def short_jump(play: Play, step: Step) -> None:
    longest, gap = play[YARDS.key], play[GAP.key]

    def covered(share: int) -> int:
        return divide(longest * share, 100)

    if gap is not None:
        play.odds("To clear the gap", Fraction(sum(covered(roll) >= gap for roll in range(1, 101)), 100))
    rolled = play.die(100, "Per cent of the longest jump")
    play.say(f"{rolled}% of {longest} yards is {covered(rolled)}.", rule="gaps")
    leap(play, covered(rolled), RISKS[step.risk].happens)
