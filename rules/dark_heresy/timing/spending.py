"""Spending a turn on something that has no button, and stretching it with a mechadendrite."""

from collections.abc import Iterator

from rules.combat.actions import Action, Suggestion, Timing, action
from rules.combat.fighting import Readout
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.costs import LENGTH, LENGTHS, MECHADENDRITE, Cost, pay, unaffordable
from rules.effects import Lasts, MarkUsed, Remember
from rules.fields import Text
from rules.gear import Gear
from rules.sheet import Sheet

USED = "mechadendrite_used"
# What an extra limb can do. It cannot carry its owner anywhere.
HANDIWORK = ("Attacks", "Gear")
WHOLE_BODY = ("charge", "hip_shot")


def takes_time(declared: Action) -> bool:
    return declared.timing == Timing.OWN_TURN and declared.cost not in ("", Cost.FREE)


@action(
    "Something else",
    LENGTH,
    Text("description", "What they do", max_length=120, help="Everyone can read this."),
    cost="Half or Full action",
    group="Gear",
    objection=lambda play: unaffordable(play, Cost.HALF),
)
def other_action(play: Play) -> None:
    """Spend a Half or Full action on anything that has no button: a door, a lever, a shouted order."""
    cost = LENGTHS[play[LENGTH.key]]
    pay(play, cost)
    deed = f": {play['description']}" if play["description"] else "."
    play.summarise_for_all(f"{play.actor} spends a {cost}{deed}")


def _mechadendrite(sheet: Sheet) -> Gear | None:
    return next((item for item in sheet.gear if "mechadendrite" in item.traits and item.in_effect), None)


def _no_free_use(play: Play) -> str:
    actor = play.actor
    if not _mechadendrite(actor):
        return f"{actor} has no working mechadendrite fitted."
    if not play.scene.running:
        return "Outside a fight, actions cost nothing."
    return f"{actor} has used a mechadendrite this round." if play.scene.recall(actor, USED) else ""


def _handiwork(play: Play) -> dict[str, str]:
    return {
        each.name: each.label
        for each in play.system.fighting.actions.values()
        if each.group in HANDIWORK and takes_time(each) and each.name not in WHOLE_BODY
    }


@action(
    "Use a mechadendrite",
    Pick("task", "For", options=_handiwork, required=True),
    cost=Cost.FREE,
    group="Gear",
    objection=_no_free_use,
    suggest=lambda play: (
        [Suggestion("Use a mechadendrite", minor=True)] if _mechadendrite(play.actor) else []
    ),
    prefill=lambda play: {"task": next(iter(_handiwork(play)))},
)
def use_mechadendrite(play: Play) -> None:
    """Once a round, makes one action free, and outside the limit of one Attack. Take that action next.

    Only a ballistic one can fire a gun, and never a heavy one.
    """
    actor = play.actor
    if limb := _mechadendrite(actor):
        play.do(MarkUsed(limb.id))
    if play.scene.running:
        play.do(
            Remember(actor.id, USED, True, Lasts.ROUND),
            Remember(actor.id, MECHADENDRITE, play["task"], Lasts.TURN),
        )
    play.summarise(f"{actor} readies a mechadendrite: {_handiwork(play)[play['task']]} is free, once.")


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    if scene.active == sheet.id and (task := scene.recall(sheet, MECHADENDRITE)):
        yield Readout(
            f"Free with the mechadendrite: {scene.system.fighting.actions[task].label}", tone="good"
        )
