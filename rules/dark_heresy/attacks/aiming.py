"""Taking aim for the next attack."""

from rules.combat.actions import action
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, Until
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.costs import LENGTH, LENGTHS, Cost, Subtype, pay, unaffordable
from rules.dark_heresy.strike import FULL_AIM, Strike
from rules.effects import AddCondition, EndCondition, Lasts, Remember
from rules.modifiers import Term
from rules.sheet import Sheet

AIMING = "aiming"
BONUSES = {Cost.HALF: 10, Cost.FULL: FULL_AIM}


def aim_term(scene: Scene, sheet: Sheet) -> Term:
    """An aim that was entered by hand counts as a Half action's."""
    amount = scene.recall(sheet, AIMING, BONUSES[Cost.HALF])
    return Term("aim", amount if sheet.has_condition(AIMING) else 0)


def aim_for(scene: Scene, strike: Strike) -> Term:
    aim = aim_term(scene, scene.sheets[strike.attacker])
    return Term(aim.label, 0) if aim.amount and situation_of(scene, strike).has("inaccurate") else aim


def lose_aim(play: Play) -> None:
    if play.actor.has_condition(AIMING):
        play.do(EndCondition(play.actor.id, AIMING), Remember(play.actor.id, AIMING, None))


@action(
    "Aim",
    LENGTH,
    cost="Half or Full action",
    group="Preparing",
    objection=lambda play: unaffordable(play, Cost.HALF, Subtype.CONCENTRATION),
)
def aim(play: Play) -> None:
    """+10 to the next attack, or +20 for a Full action. It lasts through your next turn, unless you evade."""
    actor, cost = play.actor, LENGTHS[play[LENGTH.key]]
    pay(play, cost, Subtype.CONCENTRATION)
    lose_aim(play)
    play.do(
        AddCondition(actor.id, Condition(AIMING, until=Until.TURNS, turns=1)),
        Remember(actor.id, AIMING, BONUSES[cost], Lasts.ENCOUNTER if play.scene.running else Lasts.GAME),
    )
    play.summarise(f"{actor} aims, for +{BONUSES[cost]}.", f"{actor} takes aim.")
