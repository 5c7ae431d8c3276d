"""Declaring a turn's actions and rolling the action dice, in one step."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rules import supplies
from rules.combat.actions import Suggestion, action
from rules.combat.inputs import Steps
from rules.combat.play import Play
from rules.gear import Gear
from rules.inquisitor import handling
from rules.inquisitor.action_dice import EARNS_FROM, Fate, Luck, chances
from rules.inquisitor.plan import Plan, Step
from rules.inquisitor.stats import PRONE, speed
from rules.inquisitor.steps import STEP_FIELDS, objections, read_step, step_options
from rules.inquisitor.weapons import is_gun, is_hand_weapon, unusable
from rules.notation import MAX_DICE
from rules.numbers import count

# Working out the odds takes time that grows with the cube of the dice.
MOST_DICE_WITH_ODDS = 20


def _reopened(play: Play) -> Plan | None:
    plan = Plan.of(play.scene, play.actor)
    return plan if plan and plan.reopened else None


def _slots(play: Play) -> int:
    plan = _reopened(play)
    return len(plan.steps) - plan.done if plan else min(MAX_DICE, speed(play.actor))


def _already_declared(play: Play) -> str:
    declared = play.scene.running and Plan.of(play.scene, play.actor) and not _reopened(play)
    return f"{play.actor} has already declared this turn’s actions." if declared else ""


def _suggest(play: Play) -> Iterator[Suggestion]:
    if not play.scene.running:
        yield Suggestion("Declare actions")
        return
    if _already_declared(play):
        return
    yield Suggestion("Declare the rest afresh" if _reopened(play) else "Declare actions")
    if play.actor.has_condition(PRONE):
        yield Suggestion("Stand up", {"actions": [{"name": "stand_up"}]}, condition=PRONE)
    for item in play.actor.gear:
        yield from _suggest_for(play, item)


def _suggest_for(play: Play, item: Gear) -> Iterator[Suggestion]:
    def repeated(name: str, times: int) -> dict[str, Any]:
        return {"actions": [{"name": name, "weapon": item.id}] * min(times, _slots(play))}

    if handling.is_dropped(item):
        if not handling.is_hot(item):
            yield Suggestion("Pick up", repeated("pick_up", 1), item=item.id)
    elif is_gun(item) and handling.is_empty(item):
        actions = handling.reload_actions_left(play.scene, play.actor, item)
        yield Suggestion("Reload", repeated("reload", actions), item=item.id)
    elif item.equipped and not unusable(play.actor, item, 0):
        if is_gun(item):
            shots = supplies.supply_left(item) if supplies.is_supply(item) else MAX_DICE
            yield Suggestion(f"Shoot: {item.name}", repeated("shoot", shots))
        elif is_hand_weapon(item):
            yield Suggestion(f"Strike: {item.name}", repeated("strike", MAX_DICE))


@action(
    "Declare actions",
    Steps("actions", "Action", fields=STEP_FIELDS, options=step_options, length=_slots, required=True),
    group="This turn",
    objection=_already_declared,
    suggest=_suggest,
)
def declare(play: Play) -> None:
    """List them in order, then roll a d6 for each point of Speed. Each 4 or more earns one."""
    actor, slots = play.actor, _slots(play)
    steps = tuple(read_step(actor, each) for each in play["actions"])
    too_many = f"{actor} can declare at most {count(slots, 'action')}." if len(steps) > slots else ""
    play.forbid(too_many, *dict.fromkeys(objections(play, steps)))
    if earlier := _reopened(play):
        plan = replace(earlier, steps=earlier.steps[: earlier.done] + steps, reopened=False)
    else:
        plan = Plan(steps, _roll(play, steps))
    plan.keep(play)
    play.summarise(f"{actor} {outlook(play, plan)}.", f"{actor} declares their actions.")
    play.result = described(plan)


def _roll(play: Play, steps: Sequence[Step]) -> Luck:
    dice = speed(play.actor)
    if dice <= MOST_DICE_WITH_ODDS:
        _give_odds(play, dice, steps)
    faces = play.roll(dice, 6, "Action dice")
    luck = Luck.of(faces)
    high = sum(face >= EARNS_FROM for face in faces)
    earns = count(luck.earned, "action") + ("" if high else ", as there is always one")
    play.say(
        f"Speed {dice}: {count(high, 'die', 'dice')} of {EARNS_FROM} or more, so {earns}.", rule="action_dice"
    )
    if any(step.risk for step in steps):
        more = "More" if luck.goes_wrong else "No more"
        tally = f"{more} 1s than 6s ({faces.count(1)} to {faces.count(6)})"
        verdict = "the first risky action earned fails" if luck.goes_wrong else "risky actions are safe"
        play.say(f"{tally}: {verdict}.", rule="risky_actions")
    return luck


def _give_odds(play: Play, dice: int, steps: Sequence[Step]) -> None:
    risky = [bool(step.risk) for step in steps]
    happens, fails = chances(dice, risky, Fate.READY), chances(dice, risky, Fate.FAILS)
    play.working = f"Speed {dice}: expect {float(sum(happens)):.1f} of {count(len(steps), 'action')}."
    for number, (step, chance) in enumerate(zip(steps, happens, strict=True), start=1):
        play.odds(f"{number}. {step.label(play.actor)}", chance)
    if any(risky):
        play.odds("The risky action fails", fails[risky.index(True)])


def outlook(play: Play, plan: Plan) -> str:
    """What is in store, in words that follow the actor's name."""
    ready = sum(fate == Fate.READY for _, fate in plan.to_come)
    failing = next((step for step, fate in plan.to_come if fate == Fate.FAILS), None)
    gets = f"gets {ready} of {count(len(plan.steps) - plan.done, 'action')}"
    if not failing:
        return gets
    mishap = f"will fail at “{failing.label(play.actor)}”"
    return f"{gets}, and then {mishap}" if ready else mishap


def described(plan: Plan) -> dict[str, Any]:
    actions = [
        {"name": step.name, "weapon": step.weapon, "risky": bool(step.risk), "status": fate.value}
        for step, fate in zip(plan.steps, plan.fates, strict=True)
    ]
    return {"actions": actions, "earned": plan.luck.earned}
