"""Power counters: how many more games an item runs away from recharging facilities."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any

from rules.fields import Choice, Mark
from rules.numbers import half

POWER_DRAIN = Choice(
    "power_drain",
    "Powered gear loses a point",
    "when_used",
    options={"when_used": "After a game in which it was used", "every_game": "After every game"},
    group="Maintenance",
    mark=Mark.SETTING,
)


class PowerChange(StrEnum):
    DRAINED = "drained"
    RECHARGED = "recharged"


def change_after_game(
    settings: Mapping[str, Any], *, in_play: bool, used: bool, facilities: bool
) -> PowerChange | None:
    if facilities:
        return PowerChange.RECHARGED
    if in_play and (used or settings[POWER_DRAIN.key] == "every_game"):
        return PowerChange.DRAINED
    return None


def power_after(change: PowerChange | None, left: int, lasts: int) -> int:
    match change:
        case PowerChange.RECHARGED:
            return lasts
        case PowerChange.DRAINED:
            return max(0, left - 1)
        case None:
            return left


def improvised_power(left: int, lasts: int) -> int:
    """A makeshift supply brings the counter up to half, and never down."""
    return max(left, half(lasts))
