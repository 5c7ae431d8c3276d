"""What a character could do now, for the pages and the API alike."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from combat.seen import moment_of
from combat.stage import Stage
from rules.combat.actions import Action, Suggestion, Timing


@dataclass(frozen=True)
class Choice:
    action: Action
    # Empty if the rules allow it.
    why_not: str


@dataclass(frozen=True)
class Shortcut:
    character_id: str
    action: Action
    suggestion: Suggestion
    # The moment at which it was offered.
    seen: str = ""

    @property
    def preset(self) -> str:
        return json.dumps(self.suggestion.inputs)

    @property
    def has_a_place(self) -> bool:
        """It sits beside a condition, an item or a talent."""
        return bool(self.suggestion.condition or self.suggestion.item or self.suggestion.talent)


def choices(stage: Stage, character_id: str) -> list[Choice]:
    play = stage.glance(character_id)
    return [Choice(action, play.spell(action.why_not(play))) for action in _actions(stage)]


def shortcuts(stage: Stage, character_id: str) -> list[Shortcut]:
    """What fits just now, and all that have a place: one that must wait says so when it is pressed."""
    play = stage.glance(character_id)
    found, seen = [], str(moment_of(stage, character_id))
    for action in _actions(stage):
        if suggested := list(action.suggest(play)):
            allowed = not action.why_not(play)
            offers = (
                Shortcut(character_id, action, replace(each, label=play.spell(each.label)), seen)
                for each in suggested
            )
            found += [offer for offer in offers if allowed or offer.has_a_place]
    return found


def _actions(stage: Stage) -> Iterator[Action]:
    for action in stage.viewer.rules.fighting.actions.values():
        if action.timing != Timing.PROMPT and (stage.viewer.is_gm or not action.gm_only):
            yield action
