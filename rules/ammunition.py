"""The kinds of ammunition that a gun could be loaded with, and which it gets if nobody says."""

from dataclasses import dataclass, replace

from rules import supplies
from rules.effects import Effect, Load
from rules.gear import Fitting, Gear, Kind
from rules.qualities.outfitting import fitting_of
from rules.qualities.quality import Sort
from rules.sheet import Sheet
from rules.sheet_rules import SheetRules

# Stands in for an item's id where ordinary rounds are no item: they are free, or counted on a track.
ORDINARY = "ordinary"


@dataclass(frozen=True)
class Rounds:
    """One stack of ammunition."""

    stack: Gear | None = None
    # What it passes on to the gun. Ordinary rounds pass on nothing.
    special: Fitting | None = None

    @property
    def id(self) -> str:
        return self.stack.id if self.stack else ORDINARY

    @property
    def label(self) -> str:
        return f"{self.stack.name} × {self.stack.quantity}" if self.stack else "Ordinary rounds"


def to_hand(system: SheetRules, sheet: Sheet, weapon: Gear) -> list[Rounds]:
    """Everything that they could load it with, the ordinary first."""
    carried = [_rounds(system, item) for item in supplies.spare_reloads(sheet, weapon)]
    carried += [_rounds(system, item) for item in sheet.gear if _fits_any_gun(system, sheet, item, weapon)]
    uncounted = [] if system.reloads_from_gear(weapon) else [Rounds()]
    return sorted([*uncounted, *carried], key=lambda each: bool(each.special))


def kinds(system: SheetRules, sheet: Sheet, weapon: Gear) -> list[Rounds]:
    """One stack of each kind that a reload would do any good with. Empty unless there is a choice to make."""
    first = {each.special: each for each in reversed(to_hand(system, sheet, weapon))}
    worthwhile = [each for each in first.values() if supplies.needs_reload(weapon) or changes(weapon, each)]
    no_choice = len(worthwhile) == 1 and worthwhile[0] == usual(system, sheet, weapon)
    return [] if no_choice else sorted(worthwhile, key=lambda each: (bool(each.special), each.label))


def usual(system: SheetRules, sheet: Sheet, weapon: Gear) -> Rounds:
    """The kind that is loaded, then ordinary rounds, and only then any others that are made for it."""
    if not supplies.needs_reload(weapon):
        return Rounds(special=weapon.loaded)
    made_for_it = (
        each
        for each in to_hand(system, sheet, weapon)
        if not each.stack or each.stack.ammunition or not changes(weapon, each)
    )
    return min(made_for_it, key=lambda each: changes(weapon, each), default=Rounds())


def changes(weapon: Gear, rounds: Rounds) -> bool:
    return rounds.special != weapon.loaded


def free_refill(system: SheetRules, sheet: Sheet, weapon: Gear) -> tuple[Effect, ...]:
    """With ordinary rounds, since special ones have to be come by."""
    if not weapon.loaded:
        return supplies.refill(weapon)
    gear = (replace(each, loaded=None) if each.id == weapon.id else each for each in sheet.gear)
    unloaded = system.outfit(replace(sheet, gear=tuple(gear))).item(weapon.id)
    assert unloaded
    return Load(weapon.id, None), *supplies.refill(unloaded)


def _rounds(system: SheetRules, stack: Gear) -> Rounds:
    passed = fitting_of(system.lexicon, stack.as_written)
    known = any(map(system.lexicon.word, passed.traits))
    return Rounds(stack, passed if known or passed.modifiers else None)


def _fits_any_gun(system: SheetRules, sheet: Sheet, item: Gear, weapon: Gear) -> bool:
    """Special rounds that do not say which guns they are for."""
    if item.ammunition or item.fitted_to or item.kind in (Kind.WEAPON, Kind.ARMOUR):
        return False
    is_gun = weapon.kind == Kind.WEAPON and supplies.holds_rounds(weapon)
    special = is_gun and any(each.quality.sort == Sort.AMMUNITION for each in system.lexicon.of_gear(item))
    return special and item.usable and sheet.within_reach(item)
