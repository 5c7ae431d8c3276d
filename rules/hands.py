"""Two hands, and so two weapons at most. Drawing another puts one away, and is never refused."""

from collections.abc import Collection, Iterable

from rules.gear import Gear, Kind

HANDS = 2
# A weapon with any of these is worn, built in, or held only for the moment of throwing it.
HANDS_FREE = frozenset(
    {"mounted", "grenade", "natural", "fighting_gear", "lethal_weapon", "mechadendrite", "cybernetic"}
)


def takes_a_hand(item: Gear) -> bool:
    return item.kind == Kind.WEAPON and HANDS_FREE.isdisjoint(item.traits)


def in_hand(gear: Iterable[Gear]) -> list[Gear]:
    return [item for item in gear if item.equipped and item.carried and item.quantity and takes_a_hand(item)]


def to_put_away(gear: Iterable[Gear], drawn: str, busy: Collection[str] = ()) -> list[Gear]:
    """What makes room for the weapon with that id, once it is in hand. Those that are `busy` go last.

    First goes one that does not work, and then one of the same sort: a gun for a gun.
    """
    others = {item.id: item for item in in_hand(gear)}
    if not (weapon := others.pop(drawn, None)):
        return []
    spare = sorted(
        others.values(), key=lambda item: (item.id in busy, item.usable, item.shoots != weapon.shoots)
    )
    return spare[: max(0, len(spare) + 1 - HANDS)]


def making_room(put_away: Iterable[Gear]) -> str:
    """In words that follow its bearer's name."""
    return f"puts away {' and '.join(item.name for item in put_away)} to free a hand"
