"""First aid, and stopping a loss of blood."""

from collections.abc import Iterator

from rules.combat import patients
from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.medicine.recovery import Hurt, how_hurt, is_hardy
from rules.dark_heresy.qualities.lingering import BLOOD_LOSS
from rules.dark_heresy.stats import UNTRAINED, bonus, rating
from rules.effects import Damage, EndCondition
from rules.modifiers import Term
from rules.numbers import count
from rules.sheet import Sheet

GROUP, RULE = "Medicine", "first_aid"


def _is_hurt(sheet: Sheet) -> bool:
    return sheet.taken("wounds") > 0


def _is_bleeding(sheet: Sheet) -> bool:
    return sheet.has_condition(BLOOD_LOSS)


def _suggest_first_aid(play: Play) -> Iterator[Suggestion]:
    actor = play.actor
    if actor.stats["medicae"] != UNTRAINED or actor.offers("medicae"):
        waiting = (each for each in patients.friends(play, _is_hurt) if not patients.was_treated(play, each))
        if not play.scene.running or any(waiting):
            yield Suggestion("First aid", minor=True)


def _penalty(play: Play, patient: Sheet) -> Term:
    wounds = patient.taken("wounds")
    hurt = Hurt.LIGHT if is_hardy(play.system.lexicon, patient) else how_hurt(patient, wounds)
    if hurt == Hurt.CRITICAL:
        critical = wounds - rating(patient, "wounds")
        return Term(f"for {critical} critical damage", -10 * critical)
    return Term("for heavy damage", -10 * (hurt == Hurt.HEAVY))


@action(
    "First aid",
    patients.patient_input(_is_hurt),
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=lambda play: unaffordable(play, Cost.FULL),
    suggest=_suggest_first_aid,
)
def first_aid(play: Play) -> None:
    """Test Medicae, to heal Intelligence bonus plus the degrees of success. One try for each patient."""
    actor, patient = play.actor, play.who("patient")
    patients.treat_once(play, patient, "first aid")
    pay(play, Cost.FULL)
    rolled = check(play, "medicae", "First aid", _penalty(play, patient), rule=RULE)
    skill = bonus(actor, "int")
    healed = min(skill + rolled.degrees, patient.taken("wounds")) if rolled.success else 0
    if healed:
        working = (
            f"Intelligence bonus {skill} + {count(rolled.degrees, 'degree')} = {skill + rolled.degrees}."
        )
        play.say(working, rule=RULE)
        play.do(Damage(patient.id, "wounds", -healed))
    whom = patients.whom(play, patient)
    outcome = f"heals {count(healed, 'wound')}" if healed else "does no good"
    play.summarise(f"{actor} gives first aid to {whom}, and {outcome}.", f"{actor} tends to {whom}.")
    play.result = {"success": rolled.success, "degrees": rolled.degrees, "healed": healed}


def _suggest_staunching(play: Play) -> Iterator[Suggestion]:
    for patient in patients.friends(play, _is_bleeding):
        if play.is_acting(patient):
            yield Suggestion("Stop the bleeding", {"patient": patient.id}, condition=BLOOD_LOSS)
        else:
            yield Suggestion(f"Stop {patient}’s bleeding", {"patient": patient.id}, minor=True)


@action(
    "Stop the bleeding",
    patients.patient_input(_is_bleeding),
    MODIFIER,
    cost=Cost.HALF,
    group=GROUP,
    objection=lambda play: unaffordable(play, Cost.HALF),
    suggest=_suggest_staunching,
)
def staunch(play: Play) -> None:
    """Test Medicae at −10, to end a loss of blood."""
    actor, patient = play.actor, play.who("patient")
    pay(play, Cost.HALF)
    stopped = check(play, "medicae", "To stop the bleeding", Term("for blood loss", -10), rule=RULE).success
    if stopped:
        play.do(EndCondition(patient.id, BLOOD_LOSS))
    whose = "their own" if play.is_acting(patient) else f"{patient}’s"
    play.summarise_for_all(f"{actor} {'stops' if stopped else 'fails to stop'} {whose} bleeding.")
    play.result = {"success": stopped}
