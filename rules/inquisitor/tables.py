"""The game's data files, as typed rows. Each file explains its own columns."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.data import game_data


@dataclass(frozen=True)
class Deed:
    """Something that can be declared as an action."""

    label: str
    does: str
    resolves: str = "narrate"
    yards: int = 0
    risk: str = ""
    risky_with: str = ""
    safe_with: str = ""


@dataclass(frozen=True)
class WeaponMishap:
    up_to: int
    name: str
    happens: str
    destroyed: bool = False
    dropped: bool = False
    own_damage: bool = False
    damage: str = ""
    too_hot: str = ""
    scatters: str = ""


@dataclass(frozen=True)
class Risk:
    title: str
    happens: str
    resolves: str = "stumble"
    prone: bool = False
    stunned: str = ""
    yards_per_stun_turn: int = 0
    willpower: str = ""
    results: tuple[WeaponMishap, ...] = ()

    def result(self, roll: int) -> WeaponMishap:
        return next(row for row in self.results if roll <= row.up_to)


def _risk(row: dict[str, Any]) -> Risk:
    results = tuple(WeaponMishap(**each) for each in row.pop("results", ()))
    return Risk(**row, results=results)


DEEDS = {name: Deed(**row) for name, row in game_data("inquisitor", "actions").items()}
RISKS = {name: _risk(row) for name, row in game_data("inquisitor", "risks").items()}
HIT_LOCATIONS: dict[str, int] = game_data("inquisitor", "locations")


def location_of(roll: int) -> str:
    return next(location for location, up_to in HIT_LOCATIONS.items() if roll <= up_to)


def location_chances() -> dict[str, Fraction]:
    rolls = [location_of(roll) for roll in range(1, 101)]
    return {location: Fraction(rolls.count(location), len(rolls)) for location in HIT_LOCATIONS}
