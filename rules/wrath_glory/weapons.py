"""What the fight rules need to know of a weapon, however little was written down for it."""

from rules import supplies
from rules.combat.inputs import something
from rules.combat.play import Play
from rules.gear import Gear, Kind
from rules.qualities.lexicon import Qualities
from rules.sheet import Sheet
from rules.wrath_glory.stats import rating

UNARMED = Gear(
    "unarmed",
    "bare hands",
    Kind.WEAPON,
    traits=frozenset({"melee", "simple"}),
    profile={"damage": 0, "extra_dice": 1},
)
# How a Salvo of “–” is stored. It differs from a Salvo of 0, and from none at all.
NO_SALVO = -1
_SIGNS_OF_RANGE = frozenset({"ranged", "uses_ammo", "grenade"})


def is_weapon(item: Gear) -> bool:
    return item.kind == Kind.WEAPON or not item.traits.isdisjoint({"melee", "ranged"})


WEAPON = something("weapon", "Weapon", is_weapon, also={UNARMED.id: "Unarmed"})


def is_melee(weapon: Gear) -> bool:
    if "melee" in weapon.traits:
        return True
    return weapon.traits.isdisjoint(_SIGNS_OF_RANGE) and not weapon.profile.get("range")


def does_damage(weapon: Gear) -> bool:
    return is_melee(weapon) or "damage" in weapon.profile


def is_counted(weapon: Gear) -> bool:
    """Shots are not, unless the GM has given the weapon charges."""
    return weapon.charges is not None or "grenade" in weapon.traits


def is_single_shot(weapon: Gear) -> bool:
    """A grenade is used up instead."""
    return weapon.profile.get("salvo") == NO_SALVO and not is_melee(weapon) and "grenade" not in weapon.traits


def is_too_heavy(qualities: Qualities, bearer: Sheet) -> bool:
    return rating(bearer, "strength") < qualities.rating("heavy")


def out_of_reach(sheet: Sheet, item: Gear) -> str:
    return "" if sheet.within_reach(item) else f"{item.name} is out of reach, and must be recovered first."


def unusable(sheet: Sheet, weapon: Gear) -> str:
    """Why it cannot attack; empty if it can."""
    return supplies.shortage(weapon, int(is_counted(weapon))) or out_of_reach(sheet, weapon)


def ready_weapons(sheet: Sheet) -> list[Gear]:
    """Those in hand come first."""
    ready = (item for item in sheet.gear if is_weapon(item) and not unusable(sheet, item))
    return sorted(ready, key=lambda item: not item.equipped)


def likeliest_weapon(sheet: Sheet) -> Gear:
    return next(iter(ready_weapons(sheet)), UNARMED)


def chosen_weapon(play: Play) -> Gear:
    return play.which("weapon") or UNARMED
