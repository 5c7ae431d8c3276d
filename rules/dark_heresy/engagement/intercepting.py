"""Meeting someone who comes in with the point of a spear."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.attacks import rolling, switches, targeting
from rules.dark_heresy.attacks.modes import mode_input
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core import weapons
from rules.dark_heresy.core.pairs import hold_off
from rules.dark_heresy.core.provoking import can_intercept, reach_weapons
from rules.dark_heresy.costs import release_held
from rules.dark_heresy.movement.going import RUNNING
from rules.effects import EndCondition


def _too_late(play: Play) -> str:
    return "" if can_intercept(play.scene, play.actor) else f"{play.actor} has no reach attack held."


@action(
    "Stop them at reach",
    weapons.weapon_input(weapons.is_reach_weapon, bare_hands=False),
    mode_input("standard", "burst", "full_auto"),
    *targeting.AT_ARMS_LENGTH,
    MODIFIER,
    cost="The held attack",
    timing=Timing.PROMPT,
    objection=_too_late,
    skips=switches.switch_skips,
    prefill=lambda play: {
        "weapon": next((each.id for each in reach_weapons(play.actor)), None),
        "mode": "standard",
    },
)
def intercept(play: Play) -> None:
    """Hit or miss, their move ends outside your area, and you engage them at reach."""
    actor, target = play.actor, play.scene.sheets[play.carried["target"]]
    strike = targeting.prompted(play)
    play.forbid(*rolling.objections(play, strike))
    release_held(play)
    attempt = rolling.roll_to_hit(play, strike)
    hold_off(play, actor, target)
    play.do(EndCondition(target.id, RUNNING))
    rolling.report(play, attempt, doing="meets the advance, and ")
