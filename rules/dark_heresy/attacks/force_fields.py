"""Force fields, which test against each hit that was not evaded."""

from rules.combat.play import Play
from rules.effects import MarkUsed
from rules.gear import Gear, Kind
from rules.percentile import PercentileTest
from rules.sheet import Sheet


def force_field(sheet: Sheet) -> Gear | None:
    """The best that is switched on."""
    on = (each for each in sheet.gear if each.kind == Kind.FORCE_FIELD and each.in_effect)
    return max((each for each in on if each.profile.get("field")), key=_strength, default=None)


def past_field(play: Play, hits: int) -> int:
    field = force_field(play.actor)
    if not field or not hits:
        return hits
    play.do(MarkUsed(field.id))
    return sum(not _stops(play, field) for _ in range(hits))


def _stops(play: Play, field: Gear) -> bool:
    rolled = play.attempt(PercentileTest(field.name, _strength(field)), "For the field to stop a hit")
    play.say(
        f"{rolled.working}: the hit {'is stopped' if rolled.success else 'gets through'}.", rule="evasion"
    )
    return rolled.success


def _strength(field: Gear) -> int:
    return int(field.profile["field"])
