"""The closed set of words in which a game's qualities are written. Each game adds its own to these."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from rules.sheet import Sheet


class Moment(IntEnum):
    """How much is known when a figure is worked out. Each knows all that the one before does."""

    # Only the item: its weight, or its fault chance.
    UPKEEP = 0
    # Its bearer too.
    ANY_TIME = 1
    # An attack has been declared.
    ATTACK = 2
    # It has hit.
    HIT = 3
    # A rider's own test has been rolled.
    TESTED = 4


@dataclass(frozen=True)
class Target:
    """A figure that a line can change."""

    # As it reads within a sentence.
    label: str
    moment: Moment
    # It is a modifier to a test, and so can only be added to.
    on_a_test: bool = False
    # A plain modifier can name it: `+2 damage`.
    plain: bool = False
    # A check that holds whenever it is worked out.
    implies: str = ""
    # It is worked out from the qualities of whoever is attacked, who has no form to fill in.
    defensive: bool = False


@dataclass(frozen=True)
class Circumstance:
    """What a check can ask."""

    # As it reads after "when", with {} for its argument if it takes one.
    label: str
    negative: str
    moment: Moment = Moment.ATTACK
    # No two of one family hold at once.
    family: str = ""
    implies: str = ""
    # For one that is read from the bearer's own sheet.
    of: Callable[[Sheet], bool] | None = None


@dataclass(frozen=True)
class Quantity:
    """What an amount can be counted from."""

    label: str
    moment: Moment = Moment.ANY_TIME
    # For one of the bearer's own. The rule that asks gives any other.
    of: Callable[[Sheet], int] | None = None
    # It is one of the foe's numbers, which the bearer's side may not know.
    of_foe: bool = False


@dataclass(frozen=True)
class Occasion:
    """What can set off a rider."""

    label: str
    moment: Moment
    # Whether there is anyone but the bearer for it to befall.
    has_foe: bool = True


RATING, MARGIN = "rating", "margin"
MELEE, RANGED, SWITCHED_ON = "melee", "ranged", "switched_on"
BEARER_HAS, FOE_HAS, WEAPON_HAS, DEGREES = "bearer_has", "foe_has", "weapon_has", "degrees"
ON_A_HIT, ON_A_WOUND, TURN_STARTS = "hit", "wound", "turn_starts"

TARGETS = {
    "hit": Target("to hit", Moment.ATTACK, on_a_test=True, plain=True),
    "damage": Target("damage", Moment.HIT, plain=True),
    "fault_chance": Target("fault chance", Moment.UPKEEP, plain=True),
    "power_lasts": Target("games of power", Moment.UPKEEP),
    "charges": Target("shots when full", Moment.UPKEEP),
    "weight": Target("weight", Moment.UPKEEP),
    "own_armour": Target("this armour’s rating", Moment.UPKEEP),
}
CHECKS = {
    MELEE: Circumstance("it is a melee attack", "it is not a melee attack", family="reach"),
    RANGED: Circumstance("it is a ranged attack", "it is not a ranged attack", family="reach"),
    "aimed": Circumstance("the attack is aimed", "the attack is not aimed"),
    SWITCHED_ON: Circumstance("it is switched on for the attack", "it is left off for the attack"),
    WEAPON_HAS: Circumstance("the weapon has {}", "the weapon lacks {}", Moment.UPKEEP),
    BEARER_HAS: Circumstance("its bearer is or has {}", "its bearer lacks {}", Moment.ANY_TIME),
    FOE_HAS: Circumstance("the foe is or has {}", "the foe lacks {}"),
}
QUANTITIES = {
    RATING: Quantity("its rating", Moment.UPKEEP),
    MARGIN: Quantity("the test’s degrees", Moment.TESTED),
}
OCCASIONS = {
    ON_A_HIT: Occasion("On a hit", Moment.HIT),
    ON_A_WOUND: Occasion("On a wound", Moment.HIT),
    TURN_STARTS: Occasion("As their turn starts", Moment.ANY_TIME, has_foe=False),
}


@dataclass(frozen=True)
class Vocabulary:
    """A game lists only what its rules really ask about, so that no line can be saved and then never read."""

    targets: Mapping[str, Target] = field(default_factory=lambda: TARGETS)
    checks: Mapping[str, Circumstance] = field(default_factory=lambda: CHECKS)
    quantities: Mapping[str, Quantity] = field(default_factory=lambda: QUANTITIES)
    occasions: Mapping[str, Occasion] = field(default_factory=lambda: OCCASIONS)
    # What a rider can deal or heal, with labels, besides the game's tracks.
    harms: Mapping[str, str] = field(default_factory=dict)

    # The system fills in the rest, each with its labels.
    # What a line can add to on the sheet, just as a modifier does.
    stats: Mapping[str, str] = field(default_factory=dict)
    tests: Mapping[str, str] = field(default_factory=dict)
    conditions: Mapping[str, str] = field(default_factory=dict)
    difficulty_label: str = "Modifier"

    def labels(self, name: str) -> dict[str, str]:
        """One of its lists, such as `targets`, as options."""
        return {key: getattr(each, "label", each) for key, each in getattr(self, name).items()}
