"""Repairs: who may try, with what odds, and what comes of it."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from rules.dice import Dice
from rules.effects import SetState
from rules.gear import Gear, Kind, State
from rules.outcome import Outcome
from rules.rolls import DiceTest
from rules.sheet import MaintenanceSkill, Sheet, Status
from rules.system import SKILLED_ATTEMPTS, System


class Mending(StrEnum):
    """What came of a repair."""

    FIXED = "fixed"
    UNCHANGED = "unchanged"
    BOTCHED = "botched"

    def leaves(self, state: State) -> State:
        return {Mending.FIXED: State.WORKING, Mending.BOTCHED: State.BOTCHED}.get(self, state)

    def describe(self, state: State) -> str:
        return f"still {state}" if self == Mending.UNCHANGED else self.value


@dataclass(frozen=True)
class Attempt:
    """A repair already tried since the side's last game."""

    item: str | None
    keeper: str | None
    # False for a skilled test on the repairer's own gear, which costs no attempt.
    counted: bool


@dataclass(frozen=True)
class RepairOdds:
    fixed: Fraction
    unchanged: Fraction
    botched: Fraction


@dataclass(frozen=True)
class Repair:
    """One character, facing one broken item."""

    system: System
    by: Sheet
    item: Gear
    # Who owned the item when the last game ended, so that passing gear around buys no attempts.
    keeper: str | None
    attempts: tuple[Attempt, ...] = ()
    # The GM's ruling on whether this character knows this item, if there is one.
    knows: bool | None = None
    same_side: bool = True
    has_tools: bool = True
    has_time: bool = True

    @property
    def own(self) -> bool:
        return self.keeper == self.by.id

    @property
    def skilled(self) -> bool:
        if self.knows is not None:
            return self.knows
        if self.by.maintenance_skill == MaintenanceSkill.OWN_KIT:
            return self.own and self.item.kind in (Kind.WEAPON, Kind.ARMOUR)
        return self.by.maintenance_skill == MaintenanceSkill.SKILLED

    @property
    def costs_attempt(self) -> bool:
        return not (self.skilled and self.own)

    @property
    def attempts_left(self) -> int:
        """How many attempts the repairer could still spend on this keeper's gear."""
        spent = [attempt for attempt in self.attempts if attempt.counted]
        if self._one_for_each_companion:
            spent = [attempt for attempt in spent if attempt.keeper == self.keeper]
        return 0 if spent else 1

    @property
    def objections(self) -> list[str]:
        """Every reason why the rules forbid this attempt."""
        return list(self.obstacles.values())

    @property
    def obstacles(self) -> dict[str, str]:
        """The objections, each under a key that stays the same whatever things are called."""
        name, item = self.by.name, self.item  # type: ignore[hidden-name]
        tried = any(attempt.item == item.id for attempt in self.attempts)
        whose = " on that companion's gear" if self._one_for_each_companion else ""
        too_hard = item.state == State.BOTCHED and not self.skilled
        spent = self.costs_attempt and not self.attempts_left and not tried
        reasons = (
            ("working", item.state == State.WORKING, f"{item.name} is not broken."),
            ("destroyed", item.state == State.DESTROYED, f"{item.name} is destroyed, and beyond repair."),
            ("status", self.by.status != Status.ACTIVE, f"{name} is {self.by.status}."),
            ("side", not self.same_side, f"{name} is on another side."),
            ("time", not self.has_time, "There is no time for repairs."),
            ("tools", not self.has_tools, "The side has no usable toolkit."),
            ("tried", tried, f"{name} has already tried this one."),
            ("skill", too_hard, f"A botched repair needs skill that {name} lacks."),
            ("spent", spent, f"{name} has used their one attempt{whose}."),
        )
        return {key: reason for key, holds, reason in reasons if holds}

    @property
    def test(self) -> DiceTest:
        return self.system.repair_test(self.by, self.item, skilled=self.skilled)

    @property
    def odds(self) -> RepairOdds:
        test = self.test
        botched = Fraction(0) if self.skilled else test.fumble_chance
        return RepairOdds(test.chance, 1 - test.chance - botched, botched)

    def merit(self, odds: RepairOdds) -> tuple[Fraction, Fraction, bool]:
        """Lower is better. Between equal odds, that is whoever spends no attempt."""
        return -odds.fixed, odds.botched, self.costs_attempt

    def attempt(self, dice: Dice) -> Outcome:
        return self.outcome(*self.roll(dice))

    def roll(self, dice: Dice) -> tuple[Mending, str]:
        """What comes of it, and the working."""
        rolled = self.test.roll(dice, f"Repair of {self.item.name}", self.by.audience)
        failure = Mending.BOTCHED if rolled.fumbled and not self.skilled else Mending.UNCHANGED
        return Mending.FIXED if rolled.success else failure, rolled.working

    def outcome(self, mending: Mending, working: str) -> Outcome:
        state = self.item.state
        effects = () if mending == Mending.UNCHANGED else (SetState(self.item.id, mending.leaves(state)),)
        return Outcome(f"{working}: {mending.describe(state)}", effects, {"repair": mending.value})

    @property
    def _one_for_each_companion(self) -> bool:
        skilled = self.by.maintenance_skill == MaintenanceSkill.SKILLED
        return skilled and self.system.settings[SKILLED_ATTEMPTS.key] == "each_companion"


def best_first(repairs: list[Repair]) -> list[Repair]:
    """Those who may try come before those who may not."""
    return sorted(repairs, key=lambda repair: (bool(repair.objections), repair.merit(repair.odds)))
