"""A focus test that has passed, carried to whoever opposes it."""

from collections.abc import Mapping

from rules.combat.play import Play
from rules.dark_heresy.rolls import DegreeRoll
from rules.fields import Whole
from rules.modifiers import Term

WARDING = Whole(
    "warding",
    "Bonus against psychic powers",
    0,
    low=-200,
    high=200,
    help="From Deny the Witch, a Collar of Khorne or a null rod: the GM says how much.",
)


def warding(play: Play) -> Term:
    return Term("against psychic powers", play[WARDING.key])


def challenge(rolled: DegreeRoll) -> dict[str, int]:
    return {"roll": rolled.roll, "degrees": rolled.degrees, "bonus": rolled.bonus}


def overcomes(focus: Mapping[str, int], resistance: DegreeRoll) -> bool:
    """The psyker has to win outright."""
    return DegreeRoll(True, False, "", focus["roll"], focus["degrees"], focus["bonus"]).beats(resistance)
