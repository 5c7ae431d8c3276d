"""Which items serve for what, and the damage that they do."""

from collections.abc import Callable

from rules import supplies
from rules.gear import Gear, Kind
from rules.notation import Notation
from rules.sheet import Sheet

UNARMED = Notation(1, 3)
# For a weapon whose profile gives no damage.
ORDINARY_DAMAGE = Notation(2, 6)
FIRES = frozenset({"ranged", "plasma", "uses_ammo"})


def is_grenade(item: Gear) -> bool:
    return "grenade" in item.traits


def is_gun(item: Gear) -> bool:
    return _is_held(item) and ("melee" not in item.traits or not FIRES.isdisjoint(item.traits))


def is_hand_weapon(item: Gear) -> bool:
    return _is_held(item) and ("melee" in item.traits or FIRES.isdisjoint(item.traits))


def _is_held(item: Gear) -> bool:
    """One whose traits say neither how it fires nor that it is for close combat serves for both."""
    return item.kind == Kind.WEAPON and not is_grenade(item)


def readiest(sheet: Sheet, fits: Callable[[Gear], bool]) -> list[Gear]:
    """Those that work come first, and of them, those in hand."""
    return sorted(filter(fits, sheet.gear), key=lambda item: (not item.usable, not item.equipped))


def damage_of(weapon: Gear | None) -> Notation | None:
    """None for something like smoke, which has a blast but does no harm."""
    if weapon is None:
        return UNARMED
    if "damage" in weapon.profile:
        return Notation.read(weapon.profile["damage"])
    return None if "blast" in weapon.profile else ORDINARY_DAMAGE


def unusable(sheet: Sheet, weapon: Gear, shots: int) -> str:
    if reason := supplies.shortage(weapon, shots):
        return reason
    return "" if sheet.within_reach(weapon) else f"{weapon.name} is inside something that was dropped."
