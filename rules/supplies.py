"""Spending and replacing shots, doses and consumables."""

from collections.abc import Iterable

from rules.effects import Effect, Load, MarkUsed, SetCharges, Unhinder, UseUp
from rules.gear import Gear, Hindrance, Kind
from rules.numbers import count
from rules.outcome import Outcome
from rules.sheet import Sheet


def is_supply(item: Gear) -> bool:
    """Whether using it leaves less of it."""
    return item.charges is not None or item.kind in (Kind.CONSUMABLE, Kind.OTHER) or "grenade" in item.traits


def supply_left(item: Gear) -> int:
    """Charges if it has them, otherwise the size of the stack."""
    return item.quantity if item.charges_left is None else item.charges_left


def shortage(item: Gear, amount: int) -> str:
    """Why this many cannot be spent; empty if they can."""
    if item.trouble:
        return f"{item.name} is {item.trouble}."
    if is_supply(item) and amount > supply_left(item):
        return f"{item.name} has {supply_left(item) or 'none'} left, and that takes {amount}."
    return ""


def spend(item: Gear, amount: int) -> Outcome:
    left = max(0, supply_left(item) - amount)
    effects: list[Effect] = [MarkUsed(item.id)]
    if not is_supply(item):
        return Outcome("nothing is counted", tuple(effects), {"left": item.quantity})
    if item.charges is None:
        effects.append(UseUp(item.id, item.quantity - left))
    elif not left and item.quantity > 1 and not item.ammunition:
        # The empty one is thrown away, and the next in the stack is opened.
        full = (item.as_written.charges if item.loaded else None) or item.charges
        effects += [UseUp(item.id), *[Load(item.id, None)] * bool(item.loaded), SetCharges(item.id, full)]
        return Outcome("the next one is opened", tuple(effects), {"left": full})
    else:
        effects.append(SetCharges(item.id, left))
    return Outcome(f"{left or 'none'} left", tuple(effects), {"left": left})


def spare_reloads(sheet: Sheet, weapon: Gear) -> list[Gear]:
    return [
        item
        for item in sheet.gear
        if item.kind == Kind.CONSUMABLE
        and item.id != weapon.id
        and item.usable
        and sheet.within_reach(item)
        and weapon.ammunition
        and item.ammunition.casefold() == weapon.ammunition.casefold()
    ]


def holds_rounds(weapon: Gear) -> bool:
    return bool(weapon.charges or weapon.ammunition) or "uses_ammo" in weapon.traits


def needs_reload(weapon: Gear) -> bool:
    return Hindrance.OUT_OF_AMMO in weapon.hindrances or weapon.charges_left != weapon.charges


def refill(weapon: Gear) -> tuple[Effect, ...]:
    ready = Unhinder(weapon.id, Hindrance.OUT_OF_AMMO)
    return (ready,) if weapon.charges is None else (ready, SetCharges(weapon.id, weapon.charges))


def reload_objection(sheet: Sheet, weapon: Gear) -> str:
    if not needs_reload(weapon):
        return f"{weapon.name} is already full."
    if weapon.ammunition and not spare_reloads(sheet, weapon):
        return f"{sheet.safe_name} carries no {weapon.ammunition} ammunition."
    return ""


def reload(sheet: Sheet, weapon: Gear) -> Outcome:
    """One unit of carried ammunition fills the weapon. One that names no ammunition fills for free."""
    spares = spare_reloads(sheet, weapon)
    return reload_from(weapon, spares[0], spares) if spares else Outcome("full", refill(weapon))


def reload_from(weapon: Gear, stack: Gear, spares: Iterable[Gear]) -> Outcome:
    """`spares` is every stack of that kind, this one included."""
    left = sum(spare.quantity for spare in spares) - 1
    return Outcome(f"{count(left, 'reload')} left", (*refill(weapon), UseUp(stack.id)))
