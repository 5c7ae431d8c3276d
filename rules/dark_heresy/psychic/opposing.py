"""A focus test that has passed, carried to whoever opposes it."""

from rules.combat.play import Play
from rules.dark_heresy.checks import chance_that, prepared, take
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


def packed_focus(rolled: DegreeRoll) -> dict[str, int]:
    return {"roll": rolled.roll, "degrees": rolled.degrees, "bonus": rolled.bonus}


def succumbs(play: Play, stat: str, *terms: Term, rule: str) -> bool:
    """The actor opposes the `focus` that their prompt carries. The psyker has to win outright."""
    focus, psyker = play.carried["focus"], play.scene.sheets.get(play.carried.get("psyker", ""))
    theirs = DegreeRoll(True, False, "", focus["roll"], focus["degrees"], focus["bonus"])
    test = prepared(play, stat, *terms)
    if play.knows(psyker) if psyker else play.runner.is_gm:
        play.odds("To resist", chance_that(play.actor, test, lambda own: not theirs.beats(own)))
    return theirs.beats(take(play, test, f"{test.name}, opposed", rule=rule))
