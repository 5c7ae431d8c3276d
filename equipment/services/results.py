"""Entering a result in the wizard, and changing one."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Game, GameStatus
from equipment.models import Adjustment, Item, RepairAttempt, Result
from equipment.settling import repairing
from equipment.settling.facts import Facts
from equipment.settling.findings import Finding
from equipment.settling.hook import settle_aftermath
from equipment.settling.replay import Replay
from rules.dice import Roll
from rules.errors import Invalid
from rules.faults import fault_test
from rules.repairs import Mending, Repair


def typist(change: Change, rolls: Iterable[Roll] = ()) -> str:
    """A result's `typed_by`, given its dice."""
    user = change.viewer.user
    return user.id if user and not change.viewer.is_gm and all(roll.typed for roll in rolls) else ""


def adjust(change: Change, items: list[Item], kind: Adjustment.Kind, **values: Any) -> bool:
    """Leaves the change to the settling step, if a wizard is open. Returns whether one is."""
    if game := change.game_in(GameStatus.MAINTENANCE):
        values |= {"game": game, "kind": kind.value, "typed_by": typist(change)}
        change.create_all([Adjustment(item=item, **values) for item in items])
    return bool(game)


def reading_of(repair: Repair, faces: list[int], mending: Mending, working: str) -> dict[str, Any]:
    """The columns of an attempt that its dice decide."""
    return {"faces": faces, "mending": mending.value, "working": working, "basis": repairing.basis_of(repair)}


def faces_rolled(change: Change) -> list[int]:
    return [face for roll in change.dice.rolls for face in roll.faces]


@service("result.correct")
def correct_result(change: Change, result: Result, version: int | None = None) -> None:
    """Replaces mistyped dice. The result keeps its place, and whatever rested on it is settled again."""
    game, finding = _to_change(change, result, version)
    assert finding.item
    if finding.tested:
        outcome = fault_test(finding.tested, change.dice).result
        values = {"roll": outcome["roll"], "failed": outcome["faulty"]}
    elif isinstance(result, RepairAttempt) and finding.repair:
        mending, working = finding.repair.roll(change.dice)
        values = reading_of(finding.repair, faces_rolled(change), mending, working)
        values |= {"game": game, "item_name": finding.item.name}
    else:
        raise Conflict("That took no dice. Take it back instead.")
    if not all(roll.typed for roll in change.dice.rolls):
        raise Invalid({"dice": "Type the dice as they fell. A correction is not a second roll."})
    if all(getattr(result, name) == value for name, value in values.items()):
        return
    _mark_the_gear(change, game)
    change.update(result, **values, typed_by=typist(change))
    _announce(change, "Corrected", settle_aftermath(change, game).finding_for(result) or finding)


@service("result.take_back")
def take_back_result(change: Change, result: Result, version: int | None = None) -> None:
    """A test is offered again, an attempt is free again, and a jam awaits a verdict again."""
    game, finding = _to_change(change, result, version)
    _mark_the_gear(change, game)
    change.erase(result)
    if isinstance(result, Adjustment) and result.hindrances:
        [item] = change.read([result.item])
        change.update(item, hindrances=list(dict.fromkeys([*result.hindrances, *item.hindrances])))
    _announce(change, "Taken back", finding)


@service("result.let_stand")
def let_result_stand(change: Change, result: Result, version: int | None = None) -> None:
    """The GM overrules whatever has set it aside. A new obstacle can still do so."""
    change.viewer.require_gm("let a result stand")
    game, finding = _to_change(change, result, version)
    if finding.obstacles:
        _mark_the_gear(change, game)
        change.update(result, overruled=sorted({*result.overruled, *finding.obstacles}))
        _announce(change, "The GM lets it stand", finding)


def _to_change(change: Change, result: Result, version: int | None) -> tuple[Game, Finding]:
    game = change.game_in(GameStatus.MAINTENANCE)
    finding = Replay(Facts(game, change.read)).finding_for(result) if game else None
    if not game or not finding:
        raise Conflict("That is not part of an open wizard, so it stands.")
    if not finding.item:
        raise Conflict("The item has been parted with, so the attempt stands.")
    if not finding.may_change(change.viewer):
        raise PermissionDenied("A player can change only their own typed dice and supplies. Ask the GM.")
    change.check_version(result, version)
    return game, finding


def _mark_the_gear(change: Change, game: Game) -> None:
    """In a wizard that release 0.1 left open, only the results show how the gear ended the game."""
    settle_aftermath(change, game)


def _announce(change: Change, verb: str, finding: Finding) -> None:
    assert finding.item
    item, line = finding.item, finding.lines[0]
    change.tell(f"{verb}: {finding.text}", finding.audience, *finding.subjects)
    change.tell(f"A result for {item.title} is changed.", item.audience, item, item.holder)
    if finding.rolled:
        about = finding.by or item.holder
        change.note(finding.text, finding.audience, item, about, tone=finding.tone, rule=line["rule"])
