"""Keeps each item's state and power in line with the replay, and tells when a hand has moved either."""

from typing import Any

from campaign.journal import Change
from equipment.models import Adjustment, Item, PowerMark, StateMark
from equipment.models.items import refitted
from equipment.settling.facts import SUPPLIES, Facts, Kind
from equipment.settling.findings import Finding
from equipment.settling.replay import Replay
from rules.power import PowerChange

# The two columns of an item that follow from the facts.
COLUMNS = (Kind.STATE, Kind.POWER)


def replay_allowing_for_edits(change: Change, facts: Facts) -> Replay:
    """A figure that is not as it was last settled has been set by hand. That becomes a fact like the rest."""
    replay = Replay(facts)
    edited = [
        (item, column)
        for item in facts.items.values()
        for column in COLUMNS
        if getattr(item, column) not in (None, _marked(facts, item, column)[1])
        and not (
            column == Kind.POWER and (_only_refitted(change, item) or _only_overfull(change, facts, item))
        )
    ]
    for mend in (_forget_the_last_edit, _record_the_edit):
        if edited := [each for each in edited if _disagrees(replay, *each)]:
            for item, column in edited:
                mend(change, replay, item, column)
            replay = Replay(Facts(facts.game, change.read))
    return replay


def store(change: Change, replay: Replay) -> list[Item]:
    """Returns the items whose power has changed."""
    facts, new_marks, recharged = replay.facts, [], []
    revisions: list[tuple[Item, dict[str, Any]]] = []
    for item in facts.items.values():
        for column in COLUMNS:
            before, after = _marked(facts, item, column)[0], getattr(replay.gear[item.id], column)
            new_marks += _mark(change, replay, item, column, before, after)
            if after != getattr(item, column):
                revisions.append((item, {column.value: str(after) if column == Kind.STATE else after}))
                recharged += [item] if column == Kind.POWER else []
    change.update_each(revisions)
    for model in (StateMark, PowerMark):
        change.create_all([each for each in new_marks if isinstance(each, model)])
    return recharged


def _marked(facts: Facts, item: Item, column: Kind) -> tuple[Any, Any]:
    return facts.states(item) if column == Kind.STATE else facts.powers(item)


def _only_refitted(change: Change, item: Item) -> bool:
    """Whether its counter has moved only because “power lasts” was corrected."""
    left, lasts = change.was(item, "power_left"), change.was(item, "power_lasts")
    return lasts not in (None, item.power_lasts) and item.power_left == refitted(
        left, lasts, item.power_lasts or 0
    )


def _only_overfull(change: Change, facts: Facts, item: Item) -> bool:
    """Whether nobody has touched its counter, but it can no longer hold that much."""
    untouched = change.was(item, "power_left") == item.power_left
    return untouched and facts.standing(item).power_left != item.power_left


def _disagrees(replay: Replay, item: Item, column: Kind) -> bool:
    return bool(getattr(item, column) != getattr(replay.gear[item.id], column))


def _findings(replay: Replay, item: Item, column: Kind) -> list[Finding]:
    def bears_on(finding: Finding) -> Kind | None:
        kind = finding.row.kind if isinstance(finding.row, Adjustment) else ""
        return None if kind == Kind.CLEARED else Kind.POWER if kind in SUPPLIES else Kind.STATE

    return [each for each in replay.findings if each.row.item_id == item.id and bears_on(each) == column]


def _forget_the_last_edit(change: Change, replay: Replay, item: Item, column: Kind) -> None:
    for finding in _findings(replay, item, column)[-1:]:
        if isinstance(finding.row, Adjustment) and finding.row.kind == column:
            change.erase(finding.row)


def _record_the_edit(change: Change, replay: Replay, item: Item, column: Kind) -> None:
    """With nothing resting on the old figure, the new one is simply how the item ended the game."""
    value, (before, after) = getattr(item, column), _marked(replay.facts, item, column)
    power_change = replay.power_changes.get(item.id) if column == Kind.POWER else None
    rested_on = power_change or any(each.stands for each in _findings(replay, item, column))
    undone_beneath_them = change.entry.undoes_id and before == after
    if rested_on and not undone_beneath_them:
        overruled = ["recharged"] if power_change == PowerChange.RECHARGED else []
        values = {"kind": column.value, column.value: value, "overruled": overruled}
        change.create(Adjustment(game=replay.facts.game, item=item, **values))
    else:
        before = value
    change.create_all(_mark(change, replay, item, column, before, value, needed=True))


def _mark(
    change: Change, replay: Replay, item: Item, column: Kind, before: Any, after: Any, *, needed: bool = False
) -> list[Any]:
    """An item has a mark only while there is something to remember. Returns any that has to be created."""
    facts = replay.facts
    values: dict[str, Any] = {"before": str(before), "after": str(after)}
    model: type[StateMark | PowerMark] = StateMark
    mark: StateMark | PowerMark | None = facts.state_marks.get(item.id)
    if column == Kind.POWER:
        values = {"before": before, "after": after, "change": str(replay.power_changes.get(item.id) or "")}
        model, mark = PowerMark, facts.power_marks.get(item.id)
        # It keeps the figures that the game ended with, in case “power lasts” is corrected again.
        same = mark and mark.lasts and before == facts.powers(item)[0]
        values |= (
            {"before": mark.before, "lasts": mark.lasts} if mark and same else {"lasts": item.power_lasts}
        )
    needed = after is not None and bool(needed or values.get("change") or _findings(replay, item, column))
    if mark and not needed:
        change.erase(mark)
    elif mark and any(getattr(mark, name) != value for name, value in values.items()):
        change.update(mark, **values)
    return [model(game=facts.game, item=item, **values)] if needed and not mark else []
