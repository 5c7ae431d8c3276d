"""A dry run of a rule, which rolls nothing and stores nothing. Forms and the API both get odds from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from rules.audience import Audience
from rules.combat.actions import Action
from rules.combat.figures import REMINDERS
from rules.combat.play import Consideration, Play
from rules.combat.telling import Line, heard
from rules.dice import DiceNeeded, Need
from rules.errors import Invalid, NotAllowed


@dataclass(frozen=True)
class Trial:
    """How far the rule gets on the dice given so far."""

    play: Play
    need: Need | None = None
    refusal: Invalid | NotAllowed | None = None

    @property
    def finished(self) -> bool:
        return not (self.need or self.refusal)

    @property
    def objection(self) -> str:
        return self.refusal.detail if isinstance(self.refusal, NotAllowed) else ""

    @property
    def considerations(self) -> list[Consideration]:
        return list(self.play.considerations.values())

    def reminders(self, hears: Callable[[Audience], bool]) -> list[Line]:
        return [line for line in heard(self.play.lines, hears) if line.rule == REMINDERS]

    @property
    def working(self) -> str:
        return self.play.working

    @property
    def chances(self) -> Mapping[str, Fraction]:
        return self.play.chances


def try_out(action: Action, play: Play, inputs: Mapping[str, Any]) -> Trial:
    """`play` comes from `Stage.glance`, so that it holds only what the viewer may learn."""
    try:
        action.run(play, inputs)
    except DiceNeeded as waiting:
        return Trial(play, need=waiting.need)
    except (Invalid, NotAllowed) as refusal:
        return Trial(play, refusal=refusal)
    return Trial(play)
