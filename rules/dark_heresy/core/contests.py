"""The two halves of an opposed test: one character rolls, and the other is prompted to answer."""

from dataclasses import asdict
from typing import Any

from rules.combat.play import Play
from rules.dark_heresy.checks import chance_that, take
from rules.dark_heresy.rolls import DegreeRoll, DegreeTest
from rules.sheet import Sheet


def challenge(play: Play, rival: Sheet, action: str, text: str, rolled: DegreeRoll, **carried: Any) -> None:
    play.ask(rival, action, text, challenger=play.actor.id, rolled=asdict(rolled), **carried)


def challenger(play: Play) -> Sheet | None:
    """None if they have gone since."""
    return play.scene.sheets.get(play.carried["challenger"])


def oppose(play: Play, rival: Sheet, test: DegreeTest, rule: str) -> tuple[DegreeRoll, DegreeRoll]:
    """The challenger's roll, and the actor's answer to it."""
    theirs = DegreeRoll(**play.carried["rolled"])
    play.odds("Not to lose", chance_that(play.actor, test, lambda own: not theirs.beats(own)), rival)
    return theirs, take(play, test, f"{test.name}, opposed", rule=rule)
