"""Fault tests, and the jams and drops that a game leaves behind."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import TextChoices

from campaign.errors import Conflict
from campaign.journal import Change, Tone, Topic, service
from campaign.models import Game, GameStatus
from campaign.services.edits import one_of
from equipment.aftermath import Aftermath
from equipment.models import FaultTest, Item
from equipment.services.items import lose
from equipment.storing import apply_to_item
from equipment.viewer import items_for
from rules.audience import combined, shared
from rules.faults import fault_test
from rules.gear import NEARLY_A_FAULT, NOT_CARRIED, Hindrance, State
from rules.numbers import count


class Verdict(TextChoices):
    CLEARED = "cleared", "Cleared or recovered"
    FAULT = "fault", "Becomes a fault"
    LOST = "lost", "Lost"


@service("item.fault_test")
def run_fault_test(change: Change, item: Item) -> None:
    change.viewer.require_control(item.holder)
    game = change.game_in(GameStatus.MAINTENANCE)
    aftermath = Aftermath(game) if game else None
    if not aftermath or not aftermath.pending([item]):
        change.forbid(f"{item} has no fault test waiting.")
    [result] = _test(change, aftermath, [item])
    verdict = "breaks down" if result["faulty"] else "passes its fault test"
    change.tell(f"{item.title} {verdict}.", item.audience, item.holder, item)
    change.result = result


@service("game.fault_tests")
def run_fault_tests(change: Change, game: Game) -> None:
    """Every waiting test that is the viewer's to roll, in the order that they are listed."""
    if game.status != GameStatus.MAINTENANCE:
        raise Conflict(f"{game} is not in maintenance.")
    aftermath = Aftermath(game)
    used = change.read(items_for(change.viewer).filter(used_in=game))
    items = [item for item in aftermath.pending(used) if change.viewer.controls(item.holder)]
    if not items:
        change.result = {"faulty": []}
        return
    results = _test(change, aftermath, items)
    faulty = [item.id for item, result in zip(items, results, strict=True) if result["faulty"]]
    audiences = [item.audience for item in items]
    change.tell(f"{count(len(items), 'fault test')}: {count(len(faulty), 'breakdown')}.", shared(audiences))
    change.tell("Fault tests are rolled.", combined(audiences))
    change.result = {"faulty": faulty}


@service("item.settle")
def settle_hindrance(change: Change, item: Item, verdict: str) -> None:
    """The GM's word on gear that is still jammed or dropped."""
    change.viewer.require_gm("decide what becomes of jammed or dropped gear")
    if not unsettled([item]):
        raise Conflict(f"{item} is neither jammed nor dropped.")
    holder = item.holder
    change.tell(settle(change, item, one_of(Verdict, "verdict", verdict)), holder.audience, holder, item)


def unsettled(items: Iterable[Item]) -> list[Item]:
    """An empty weapon is no mishap: it only needs reloading."""
    return [item for item in items if set(item.hindrances) - {Hindrance.OUT_OF_AMMO}]


def settle(change: Change, item: Item, verdict: Verdict) -> str:
    dropped = not NOT_CARRIED.isdisjoint(item.hindrances)
    jammed = not NEARLY_A_FAULT.isdisjoint(item.hindrances)
    change.update(item, hindrances=[each for each in item.hindrances if each == Hindrance.OUT_OF_AMMO])
    if verdict == Verdict.LOST:
        news, topic, tone = f"{item.title} is lost.", Topic.LOOT, Tone.BAD
        lose(change, item)
    elif verdict == Verdict.FAULT:
        news, topic, tone = f"{item.title} turns out to be faulty.", Topic.FAULTS, Tone.BAD
        if item.state == State.WORKING:
            change.update(item, state=State.FAULTY.value)
    else:
        news = f"{item.title} is {'recovered' if dropped and not jammed else 'cleared'}."
        topic, tone = Topic.LOOT if dropped else Topic.FAULTS, Tone.GOOD
    change.note(news, item.audience, item, topic=topic, tone=tone, rule="loose_ends")
    return news


def waive_tests(change: Change, items: Sequence[Item]) -> None:
    """Gear that ended the game broken takes no test, even once it is mended."""
    if game := change.game_in(GameStatus.MAINTENANCE):
        aftermath = Aftermath(game)
        # Not only those now waiting: the GM may yet tick one as used, or switch the tests on.
        untested = [item for item in items if item.fault_chance and item.id not in aftermath.tests]
        change.create_all(
            [
                FaultTest(downtime=downtime, item=item)
                for item in untested
                if (downtime := aftermath.downtime_of(item))
            ]
        )


def _test(change: Change, aftermath: Aftermath | None, items: Sequence[Item]) -> list[dict[str, Any]]:
    results, tests = [], []
    for item in items:
        outcome = fault_test(item.gear, change.dice)
        apply_to_item(change, item, outcome.effects)
        roll, faulty = outcome.result["roll"], outcome.result["faulty"]
        tone = Tone.BAD if faulty else Tone.PLAIN
        change.note(
            f"{item.title}: {outcome.text}.", item.audience, item, item.holder, topic=Topic.FAULTS, tone=tone
        )
        if aftermath and (downtime := aftermath.downtime_of(item)):
            tests.append(FaultTest(downtime=downtime, item=item, roll=roll, failed=faulty))
        results.append(dict(outcome.result))
    change.create_all(tests)
    return results
