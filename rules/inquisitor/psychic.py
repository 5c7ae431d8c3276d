"""Psychic powers, and the Willpower that they can cost."""

from rules.combat.play import Play
from rules.effects import Damage
from rules.fields import Flag, Mark
from rules.inquisitor.plan import Step
from rules.inquisitor.stat_tests import passes
from rules.inquisitor.stats import LOST_WILLPOWER, value
from rules.inquisitor.tables import RISKS
from rules.notation import Notation

FAILED_POWERS_DRAIN = Flag(
    "failed_powers_drain",
    "Failing a psychic power’s Willpower test also costs 2d10 Willpower",
    group="Psychic powers",
    mark=Mark.SETTING,
)


def use_power(play: Play, step: Step) -> None:
    success = passes(play, "wp", "To use the power", rule="psychic_powers")
    news = f"{play.actor} {step.deed.does}" if success else f"{play.actor}’s psychic power fails"
    drained = not success and play.system.settings[FAILED_POWERS_DRAIN.key]
    play.summarise(
        f"{news}{f', at a cost of {_drain(play, step)} Willpower' if drained else ''}.", f"{news}."
    )
    play.result |= {"success": success}


def backlash(play: Play, step: Step) -> None:
    news = f"{play.actor} {RISKS[step.risk].happens}"
    play.summarise(f"{news}, at a cost of {_drain(play, step)} Willpower.", f"{news}.")
    play.result |= {"success": False}


def _drain(play: Play, step: Step) -> int:
    before = value(play.actor, "wp")
    rolled = play.total(Notation.read(RISKS[step.deed.risk].willpower), "Willpower lost")
    play.do(Damage(play.actor.id, LOST_WILLPOWER, rolled))
    after = value(play.actor, "wp")
    play.say(f"Willpower {before} − {rolled} leaves {after}.", rule="psychic_powers")
    play.result |= {"willpower_lost": before - after}
    return before - after
