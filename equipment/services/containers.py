"""What containers will and will not take."""

from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from campaign.journal import Change
from campaign.models import Character
from equipment.models import Holder, Item
from equipment.models.items import MAX_DEPTH
from rules.errors import Invalid
from rules.gear import Kind
from rules.load import contents_weight, weigh
from rules.numbers import plain


def holding(holder: Holder) -> dict[str, Holder | None]:
    """The item fields that say who has it."""
    return (
        {"character": holder, "side": None}
        if isinstance(holder, Character)
        else {"character": None, "side": holder}
    )


def held_by(change: Change, holder: Holder) -> list[Item]:
    items = change.read(Item.objects.filter(**holding(holder)))
    for item in items:
        setattr(item, "character" if isinstance(holder, Character) else "side", holder)
    return items


def with_contents(item: Item, held: list[Item]) -> list[Item]:
    return [
        item,
        *(inner for each in held if each.container_id == item.id for inner in with_contents(each, held)),
    ]


def check_container(change: Change, holder: Holder, container: Item | None, item: Item | None = None) -> None:
    if container is None:
        return
    if container.holder != holder:
        raise Invalid({"container": "That is not one of the same holder’s items."})
    if container.kind != Kind.CONTAINER:
        raise Invalid({"container": f"{container} is not a container."})
    if item and container in with_contents(item, held_by(change, holder)):
        raise Invalid({"container": f"{item} cannot go inside itself, or inside anything that it holds."})


@contextmanager
def packing(change: Change, holder: Holder) -> Iterator[None]:
    """Refuses what happens inside if it nests too deep, or adds to what is over a container's capacity."""
    before = _overflow(held_by(change, holder))
    yield
    held = held_by(change, holder)
    if any(line.depth > MAX_DEPTH for line in weigh(item.gear for item in held)):
        raise Invalid({"container": f"Containers go at most {MAX_DEPTH} deep."})
    unit = change.rules.weight_units[0]
    for container, excess in _overflow(held).items():
        if excess > max(0, before.get(container, 0)):
            room = (container.capacity or Decimal(0)) * container.quantity
            change.forbid(
                f"{container} holds {plain(room)} {unit}, and that would make {plain(room + excess)}."
            )


def _overflow(held: list[Item]) -> dict[Item, Decimal]:
    gear = [item.gear for item in held]
    return {
        item: contents_weight(frozen, gear) - item.capacity * item.quantity
        for item, frozen in zip(held, gear, strict=True)
        if item.capacity is not None
    }
