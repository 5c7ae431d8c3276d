"""The d66 for a critical hit. It follows the damage, so that nobody waits on it."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play


def ask_for_the_roll(play: Play) -> None:
    play.announce(f"{play.actor}’s hit is critical.", rule="critical_hits")
    play.ask(play.actor, critical_hit.name, f"{play.actor} rolls d66 for a critical hit.", optional=True)


@action("Critical hit", timing=Timing.PROMPT)
def critical_hit(play: Play) -> None:
    """Roll d66, and the GM reads the result from their Critical table."""
    roll = play.d66("Critical hit, tens first")
    news = f"{play.actor}’s critical hit is a {roll}: the GM reads the result from their Critical table."
    play.announce(news, rule="critical_hits")
    play.summarise_for_all(news)
    play.result = {"total": roll}
