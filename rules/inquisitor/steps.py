"""What a character can put in a plan, and which of it is risky."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from rules.combat.inputs import something
from rules.combat.play import Play
from rules.errors import Invalid
from rules.fields import Choice, Fields, Flag
from rules.gear import Gear
from rules.inquisitor.handling import is_empty
from rules.inquisitor.moves import aid_for
from rules.inquisitor.plan import MARKED, Step
from rules.inquisitor.resolving import resolver
from rules.inquisitor.tables import DEEDS
from rules.inquisitor.weapons import is_grenade, readiest
from rules.sheet import Sheet

STEP_FIELDS = Fields(
    Choice("name", "Action", options={name: deed.label for name, deed in DEEDS.items()}, required=True),
    something("weapon", "Weapon", lambda item: True, required=False),
    Flag("risky", "The GM calls it risky"),
)


def read_step(sheet: Sheet, declared: Mapping[str, Any]) -> Step:
    """With its weapon and its risk settled, so that neither can be changed once the dice are seen."""
    step = _armed(sheet, Step(declared["name"], declared.get("weapon")))
    weapon, deed = step.gear(sheet), step.deed
    wrong_weapon = deed.risky_with and not (weapon and deed.risky_with in weapon.traits)
    risk = "" if wrong_weapon or aid_for(sheet, step) else deed.risk
    return replace(step, risk=risk or (MARKED if declared.get("risky") else ""))


def _armed(sheet: Sheet, step: Step) -> Step:
    fits, weapon = resolver(step).fits, step.gear(sheet)
    if not fits:
        return Step(step.name)
    if not weapon:
        return Step(step.name, next((item.id for item in readiest(sheet, fits)), None))
    if step.name == "shoot" and is_grenade(weapon):
        return Step("throw_grenade", weapon.id)
    if not fits(weapon) and resolver(step).attacks:
        raise Invalid({"actions": f"{weapon.name} is not something to {step.deed.label.lower()} with."})
    return step


def objections(play: Play, steps: Sequence[Step]) -> Iterator[str]:
    """What is already bound to be refused, so that no dice are wasted on it."""
    put_right: set[str] = set()
    for step in steps:
        weapon = step.gear(play.actor)
        if weapon and weapon.id not in put_right:
            # A weapon that is full now may need its reload by the time that comes.
            yield "" if step.name == "reload" else resolver(step).objection(play, step)
            if not resolver(step).attacks:
                put_right.add(weapon.id)


def step_options(play: Play) -> list[tuple[str, Mapping[str, Any]]]:
    actor = play.actor
    offered = [each for name in DEEDS for each in _ways_to(actor, name)]
    steps = ((read_step(actor, each), each) for each in (*offered, {"name": "other", "risky": True}))
    return [(_option_label(actor, step), declared) for step, declared in steps]


def _ways_to(sheet: Sheet, name: str) -> list[dict[str, Any]]:
    fits = resolver(Step(name)).fits
    if not fits:
        return [{"name": name}]
    return [{"name": name, "weapon": item.id} for item in readiest(sheet, fits) if item.quantity]


def _option_label(sheet: Sheet, step: Step) -> str:
    weapon = step.gear(sheet)
    notes = [
        f"{step.deed.yards} yards" if step.deed.yards else "",
        _state(weapon) if weapon else "",
        "risky" if step.risk else "",
    ]
    return f"{step.label(sheet)} ({', '.join(filter(None, notes))})" if any(notes) else step.label(sheet)


def _state(weapon: Gear) -> str:
    return weapon.trouble or ("empty" if is_empty(weapon) else "")
