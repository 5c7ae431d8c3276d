"""A failed test that had no consequences, kept so that a fate point can reroll it afterwards."""

from dataclasses import asdict

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.checks import FAILURE, FATE_REROLL, fate_left
from rules.dark_heresy.rolls import DegreeTest
from rules.effects import Lasts, Remember
from rules.modifiers import Term
from rules.sheet import Sheet


def keep_failure(play: Play, test: DegreeTest) -> None:
    """Nothing is rerolled twice, and a button would give a secret roll away."""
    if fate_left(play.actor) and FATE_REROLL not in test.terms and not play.runner.secret:
        packed = asdict(test) | {"terms": [[term.label, term.amount] for term in test.terms]}
        play.do(Remember(play.actor.id, FAILURE, packed, Lasts.TURN))


def last_failure(scene: Scene, sheet: Sheet) -> DegreeTest | None:
    packed = scene.recall(sheet, FAILURE)
    if not packed:
        return None
    return DegreeTest(**packed | {"terms": tuple(Term(*each) for each in packed["terms"])})
