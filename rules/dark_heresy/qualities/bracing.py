"""Steadying a heavy weapon."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.core.pieces import unbrace
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.costs import BRACED, Cost, pay, unaffordable
from rules.dark_heresy.strike import Strike
from rules.effects import AddCondition
from rules.fields import Flag, Mark, NewRule
from rules.gear import Gear
from rules.modifiers import Term
from rules.qualities.situation import Situation

BRACING_REQUIRED = Flag(
    "bracing_required",
    "Heavy weapons need bracing",
    group="Fighting",
    mark=Mark.SETTING,
    new_rule=NewRule.TICKED,
    help="A heavy weapon is at −30 to hit until a Half action is spent bracing it.",
)
UNBRACED = Term("unbraced", -30)


def _is_heavy(item: Gear) -> bool:
    return item.profile.get("class") == "heavy"


def _wavers(scene: Scene, situation: Situation) -> bool:
    steady = situation.bearer.has_condition(BRACED) or situation.has("suspensors", "auto_stabilised")
    return scene.system.settings[BRACING_REQUIRED.key] and not steady


def _terms(scene: Scene, strike: Strike) -> list[Term]:
    return [UNBRACED] if _is_heavy(strike.weapon) and _wavers(scene, situation_of(scene, strike)) else []


def _objection(play: Play) -> str:
    actor = play.actor
    if not any(map(_is_heavy, actor.gear)):
        return f"{actor} has no heavy weapon."
    return f"{actor} is braced already." if actor.has_condition(BRACED) else unaffordable(play, Cost.HALF)


def _suggest(play: Play) -> Iterator[Suggestion]:
    held = (each for each in play.actor.gear if _is_heavy(each) and each.in_effect)
    if any(_wavers(play.scene, Situation(play.system.lexicon, play.actor, each)) for each in held):
        yield Suggestion("Brace")


@action("Brace", cost=Cost.HALF, group="Preparing", objection=_objection, suggest=_suggest)
def brace(play: Play) -> None:
    """Steadies a heavy weapon until you move."""
    pay(play, Cost.HALF)
    play.do(AddCondition(play.actor.id, Condition(BRACED)))
    play.summarise_for_all(f"{play.actor} braces.")


CHAPTER = Chapter(
    actions=(brace,),
    conditions={BRACED: KnownCondition("Fires a heavy weapon with no penalty, until they move.")},
    settings=(BRACING_REQUIRED,),
    leaves=(unbrace,),
    terms=(_terms,),
)
