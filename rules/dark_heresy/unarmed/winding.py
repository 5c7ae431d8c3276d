"""The fatigue that a solid unarmed blow can cause, whatever armour it lands on."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.harm import tire
from rules.dark_heresy.rolls import stat_test
from rules.dark_heresy.stats import unnatural
from rules.dark_heresy.unarmed.blows import LETHAL_WEAPON
from rules.modifiers import Term
from rules.sheet import Sheet


def _unnatural(sheet: Sheet, stat: str) -> Term:
    return Term("Unnatural", 5 * unnatural(sheet, stat))


@action("Withstand the blow", MODIFIER, timing=Timing.PROMPT)
def withstand_blow(play: Play) -> None:
    """Pass a test of Toughness or Willpower, whichever is better for you, or take 1 fatigue."""
    actor = play.actor
    stat = max("t", "wp", key=lambda each: stat_test(actor, each, [_unnatural(actor, each)]).target)
    terms = _unnatural(actor, stat), Term(LETHAL_WEAPON, -5 * play.carried["lethal"])
    passed = check(play, stat, "Against fatigue", *terms, rule="unarmed_damage").success
    if not passed:
        tire(play, actor)
    play.summarise_for_all(f"{actor} {'shrugs off' if passed else 'is winded by'} the blow.")
    play.result = {"success": passed}
