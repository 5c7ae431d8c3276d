"""Patching corroded armour."""

from collections.abc import Iterable

from campaign.errors import Conflict
from campaign.journal import Change, Tone, Topic, service
from campaign.models import Character
from equipment.models import Item
from equipment.settling.repairing import as_seen_by
from equipment.storing import apply_to_item
from equipment.workshop import PATCH_ENTRY, Workshop
from rules.corrosion import PATCHING, is_corroded


@service(PATCH_ENTRY)
def patch_armour(change: Change, item: Item, by: Character | None = None) -> None:
    """With nobody to take the test, it is on the GM's word."""
    if by:
        change.viewer.require_control(by)
    else:
        change.viewer.require_gm("patch armour with no test")
    change.viewer.require_sight(item.holder)
    if not is_corroded(item.gear):
        raise Conflict(f"{item} has no corrosion to patch.")
    if by:
        _attempt(change, item, by)
    else:
        patch_all(change, [item])
        change.tell(f"{item.title} is patched.", item.audience, item.holder, item)
        change.result = {"patched": True}


def _attempt(change: Change, item: Item, by: Character) -> None:
    workshop = Workshop(change.viewer, {by.side_id})
    patching = workshop.patching(item, by)
    change.forbid(workshop.closed_because, *patching.objections)
    outcome = patching.attempt(change.dice)
    apply_to_item(change, item, outcome.effects)
    verb, tone = ("patches", Tone.GOOD) if outcome.effects else ("fails to patch", Tone.PLAIN)
    what, both = as_seen_by(by, item), by.audience & item.audience
    change.tell(f"{by} {verb} {what}.", both, by, item.holder, item)
    change.tell(f"Someone {verb} {item.title}.", item.audience, item.holder, item)
    news = f"{by} on {what}: {outcome.text}."
    change.note(news, both, item, by, topic=Topic.REPAIRS, tone=tone, rule=PATCHING)
    change.result = dict(outcome.result)


def patch_all(change: Change, items: Iterable[Item]) -> list[Item]:
    """With no test. Returns those that needed it."""
    corroded = [item for item in items if is_corroded(item.gear)]
    change.update_all(corroded, armour_lost={})
    for item in corroded:
        news = f"{item.title} is patched."
        change.note(news, item.audience, item, topic=Topic.REPAIRS, tone=Tone.GOOD, rule=PATCHING)
    return corroded
