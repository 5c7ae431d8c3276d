"""Armour that has been eaten away, and patching it between games."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.dice import Dice
from rules.effects import Patch
from rules.fields import Fields, Whole
from rules.gear import Gear, State
from rules.outcome import Outcome
from rules.rolls import DiceTest
from rules.sheet import Sheet, Status
from rules.system import System

# Its rule in the reference.
PATCHING = "patching"


def is_corroded(item: Gear) -> bool:
    """What is destroyed is past caring about."""
    return bool(item.armour_lost) and item.state != State.DESTROYED


def loss_fields(system: System) -> Fields:
    return Fields(*(Whole(key, f"Armour lost, {name.lower()}") for key, name in system.locations.items()))


def clean_losses(system: System, given: object) -> dict[str, int]:
    return {key: lost for key, lost in loss_fields(system).merge({}, given, "armour_lost").items() if lost}


def losses(system: System, lost: Mapping[str, int]) -> str:
    """`head −1, body −3`"""
    return ", ".join(f"{name.lower()} −{lost[key]}" for key, name in system.locations.items() if key in lost)


@dataclass(frozen=True)
class Patching:
    """One character, facing one corroded piece. Unlike a repair, it costs no attempt and risks no botch."""

    system: System
    by: Sheet
    item: Gear
    same_side: bool = True
    has_time: bool = True
    # Since the last game.
    tried: bool = False

    @property
    def objections(self) -> list[str]:
        name = self.by.name  # type: ignore[hidden-name]
        reasons = (
            (self.by.status != Status.ACTIVE, f"{name} is {self.by.status}."),
            (not self.same_side, f"{name} is on another side."),
            (not self.has_time, "There is no time for repairs."),
            (self.tried, f"{name} has already tried this one."),
        )
        return [reason for holds, reason in reasons if holds]

    @property
    def test(self) -> DiceTest:
        return self.system.patch_test(self.by, self.item)

    def attempt(self, dice: Dice) -> Outcome:
        rolled = self.test.roll(dice, f"Patching {self.item.name}", self.by.audience)
        if rolled.success:
            return Outcome(f"{rolled.working}: patched", (Patch(self.item.id),), {"patched": True})
        return Outcome(f"{rolled.working}: still corroded", (), {"patched": False})
