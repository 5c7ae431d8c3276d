"""What containers will and will not take."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal

from campaign.journal import Change
from campaign.models import Character
from equipment.models import Holder, Item
from equipment.models.items import MAX_DEPTH
from rules.errors import Invalid
from rules.gear import Gear, Kind
from rules.load import contents_weight
from rules.numbers import plain
from rules.system import System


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


def check_room(holder: Holder, more: int) -> None:
    Item.limit.check(Item.objects.filter(**holding(holder)).count() + more)


def with_contents(item: Item, held: list[Item]) -> list[Item]:
    """And with any mods."""
    within = (each for each in held if item.id in (each.container_id, each.fitted_to_id))
    return [item, *(inner for each in within for inner in with_contents(each, held))]


def check_container(change: Change, holder: Holder, container: Item | None, item: Item | None = None) -> None:
    if container is None:
        return
    if container.holder != holder:
        raise Invalid({"container": "That is not one of the same holder’s items."})
    if container.kind != Kind.CONTAINER:
        raise Invalid({"container": f"{container} is not a container."})
    if item and container in with_contents(item, held_by(change, holder)):
        raise _inside_itself(item)


def check_kind(item: Item, kind: str, *, has_contents: bool) -> None:
    if kind != Kind.CONTAINER and has_contents:
        raise Invalid({"kind": f"Empty {item} before making it something other than a container."})


def check_depth(item: Item, held: Mapping[str, Item]) -> None:
    """`held` is everything that its holder has, by id."""
    outer = item
    for _ in range(MAX_DEPTH + 1):
        if outer.container_id is None or outer.container_id not in held:
            return
        outer = held[outer.container_id]
        if outer is item:
            raise _inside_itself(item)
    raise Invalid({"container": f"Containers go at most {MAX_DEPTH} deep."})


@contextmanager
def packing(change: Change, holder: Holder) -> Iterator[None]:
    """Refuses what happens inside if it nests too deep, or adds to what is over a container's capacity."""
    before = overflow(held_by(change, holder), change.rules)
    yield
    held = {item.id: item for item in held_by(change, holder)}
    for item in held.values():
        check_depth(item, held)
    for reason in overfilled(change, held.values(), before):
        change.forbid(reason)


def overfilled(change: Change, held: Collection[Item], before: Mapping[Item, Decimal]) -> Iterator[str]:
    """A complaint for each container that is further over its capacity than it was."""
    unit = change.rules.weight_units[0]
    for container, excess in overflow(held, change.rules).items():
        if excess > max(0, before.get(container, 0)):
            room = (container.capacity or Decimal(0)) * container.quantity
            yield f"{container} holds {plain(room)} {unit}, and that would make {plain(room + excess)}."


def overflow(held: Collection[Item], rules: System | None = None) -> dict[Item, Decimal]:
    """With `rules`, weights are as qualities and mods leave them."""
    packed: Sequence[Gear] = [item.gear for item in held if item.container_id or item.fitted_to_id]
    packed = rules.outfit_gear(packed) if rules and packed else packed
    return {
        item: contents_weight(item.gear, packed) - item.capacity * item.quantity
        for item in held
        if item.capacity is not None
    }


def _inside_itself(item: Item) -> Invalid:
    return Invalid({"container": f"{item} cannot go inside itself, or inside anything that it holds."})
