"""Force fields, which test against each hit that was not evaded."""

from fractions import Fraction

from rules.combat.play import Play
from rules.effects import MarkUsed, SetState
from rules.gear import Gear, Kind, State
from rules.percentile import PercentileTest
from rules.sheet import Sheet

OVERLOADS_TO = {"poor": 15, "common": 10, "good": 5, "best": 1}


def force_field(sheet: Sheet) -> Gear | None:
    """The best that is switched on."""
    on = (each for each in sheet.gear if each.kind == Kind.FORCE_FIELD and each.in_effect)
    return max((each for each in on if each.profile.get("field")), key=_strength, default=None)


def past_field(play: Play, hits: int) -> int:
    """A field that overloads leaves the rest of the hits to the next best, if there is one."""
    return sum(not ((field := force_field(play.actor)) and _stops(play, field)) for _ in range(hits))


def _stops(play: Play, field: Gear) -> bool:
    overloads_to = OVERLOADS_TO[field.profile.get("quality", "common")]
    play.do(MarkUsed(field.id))
    play.odds("To overload", Fraction(overloads_to, 100))
    rolled = play.attempt(PercentileTest(field.name, _strength(field)), "For the field to stop a hit")
    play.say(
        f"{rolled.working}: the hit {'is stopped' if rolled.success else 'gets through'}.", rule="evasion"
    )
    if rolled.roll <= overloads_to:
        play.do(SetState(field.id, State.FAULTY))
        play.say(f"{field.name} overloads on {overloads_to} or less, and is now faulty.", rule="overloading")
    return rolled.success


def _strength(field: Gear) -> int:
    return int(field.profile["field"])
