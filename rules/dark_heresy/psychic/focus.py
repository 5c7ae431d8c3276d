"""The focus test, at, below or above a psyker's rating."""

from rules.combat.play import Play
from rules.dark_heresy.checks import prepared
from rules.dark_heresy.psychic.powers import GROUP
from rules.dark_heresy.psychic.sustained import sustained_by
from rules.dark_heresy.psychic.warp import Tempted, focus_risk, tempt
from rules.dark_heresy.rolls import DegreeTest
from rules.dark_heresy.stats import rating
from rules.fields import Choice, Mark
from rules.gear import Gear
from rules.modifiers import Term
from rules.sheet import Sheet

PER_LEVEL = 10
PSY_FOCUS_BONUS = 10
PUSHING = Choice(
    "pushing",
    "Each level that a psyker pushes",
    "helps",
    options={"helps": "Adds 10 to the focus test", "hinders": "Takes 10 off it, as in the base game"},
    group=GROUP,
    mark=Mark.SETTING,
)


def psy_rating(sheet: Sheet) -> int:
    return rating(sheet, "psy_rating")


def level_term(play: Play, level: int) -> Term:
    """What casting at this psy rating does to the actor's focus test."""
    pushed = level - psy_rating(play.actor)
    if pushed <= 0:
        return Term("holding back", -PER_LEVEL * pushed)
    return Term("pushing", PER_LEVEL * pushed * (1 if play.system.settings[PUSHING.key] == "helps" else -1))


def focus_test(play: Play, level: int, *terms: Term) -> DegreeTest:
    aids = [Term(item.name, PSY_FOCUS_BONUS, item.id) for item in usable_with(play.actor, "psy_focus")[:1]]
    return prepared(play, "wp", *terms, level_term(play, level), *aids)


def focus(play: Play, level: int, *terms: Term, rule: str = "focus") -> Tempted:
    actor, test = play.actor, focus_test(play, level, *terms)
    risk = focus_risk(actor, max(0, level - psy_rating(actor)), len(sustained_by(play.scene, actor)))
    return tempt(play, test, "Focus test", risk, rule=rule)


def usable_with(sheet: Sheet, trait: str) -> list[Gear]:
    return [item for item in sheet.gear if trait in item.traits and item.usable and sheet.within_reach(item)]
