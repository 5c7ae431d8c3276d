"""Lets any service run a rule for a character where they are: in their fight, if they are in one.

Fights belong to `combat`, which this app and `equipment` may not import, so it adds its host as it starts.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from campaign.journal import Change
from campaign.models import Character
from rules.combat.play import Play

hosts: list[Callable[[Change, Character, bool], AbstractContextManager[Play]]] = []


def playing_as(
    change: Change, character: Character, *, takes_turn: bool = False
) -> AbstractContextManager[Play]:
    """Stores what the rule does and says, as for an action. `takes_turn` if it is a move in their fight."""
    return hosts[-1](change, character, takes_turn)
