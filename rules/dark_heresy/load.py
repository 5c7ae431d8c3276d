"""What a Dark Heresy character can carry, and how fast they move with it."""

from decimal import Decimal

from rules.dark_heresy.stats import AVERAGE_SIZE, bonus, rating
from rules.gear import Gear, Kind
from rules.load import IN_FULL, Load, LoadStatus, Share, carried, weigh
from rules.numbers import plain
from rules.qualities.lexicon import Lexicon
from rules.sheet import Sheet

# Kilograms, by Strength bonus + Toughness bonus.
CARRY = tuple(
    Decimal(str(kg))
    for kg in (
        0.9,
        2.25,
        4.5,
        9,
        18,
        27,
        36,
        45,
        56,
        67,
        78,
        90,
        112,
        225,
        337,
        450,
        675,
        900,
        1350,
        1800,
        2250,
    )
)
WEAKEST_LIFT_AND_PUSH = (Decimal("2.25"), Decimal("4.5"))


def limits(sheet: Sheet) -> tuple[Decimal, Decimal, Decimal]:
    """Carry, lift and push."""
    if sheet.load_limit is None:
        return limits_at(bonus(sheet, "s") + bonus(sheet, "t"))
    return _from_carry(sheet.load_limit)


def limits_at(might: int) -> tuple[Decimal, Decimal, Decimal]:
    """For this sum of Strength bonus and Toughness bonus."""
    carry = CARRY[min(might, len(CARRY) - 1)]
    return _from_carry(carry) if might else (carry, *WEAKEST_LIFT_AND_PUSH)


def _from_carry(carry: Decimal) -> tuple[Decimal, Decimal, Decimal]:
    return carry, 2 * carry, 4 * carry


def load(sheet: Sheet) -> Load:
    lines = weigh(sheet.gear, _share)
    weight = carried(lines)
    carry, lift, push = limits(sheet)
    by_rule = f"Strength bonus {bonus(sheet, 's')} + Toughness bonus {bonus(sheet, 't')}"
    source = by_rule if sheet.load_limit is None else "set by the GM"
    basis = f"{source}; lifts {plain(lift)} kg, pushes {plain(push)} kg"
    if weight > lift:
        return Load(lines, weight, carry, LoadStatus.OVERLOADED, basis, "cannot move")
    if weight > carry:
        penalty = "−10 to movement tests, and Agility bonus 1 lower for movement"
        return Load(lines, weight, carry, LoadStatus.ENCUMBERED, basis, penalty)
    return Load(lines, weight, carry, LoadStatus.OK, basis)


def half_move(sheet: Sheet, lexicon: Lexicon | None = None) -> int:
    """Without a lexicon, their traits are left out."""
    status = load(sheet).status
    if status == LoadStatus.OVERLOADED:
        return 0
    agility = bonus(sheet, "ag") - (status == LoadStatus.ENCUMBERED)
    metres = max(0, sheet.modified("half_move", agility + rating(sheet, "size") - AVERAGE_SIZE))
    return 2 * metres if lexicon and lexicon.of_sheet(sheet).has("quadruped") else metres


def _share(item: Gear) -> Share:
    if item.kind == Kind.ARMOUR and item.equipped and "power_armour" not in item.traits:
        return Decimal("0.5"), "worn armour counts half"
    return IN_FULL
