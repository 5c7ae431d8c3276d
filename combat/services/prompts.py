"""Prompts that go unanswered, because their fight ends or someone leaves it."""

from collections.abc import Collection, Sequence

from campaign.errors import Conflict
from campaign.journal import Change
from combat.models import Combatant, Prompt
from rules.numbers import count


def prompts_about(combatant: Combatant) -> list[Prompt]:
    waiting = Prompt.objects.filter(encounter=combatant.encounter_id).select_related("character")
    return [each for each in waiting if combatant.character_id in (each.character_id, *each.needs)]


def check_known(waiting: Sequence[Prompt], dropping: Collection[str] | None) -> None:
    """`dropping` has the ids that the GM was shown. None is for a caller who does not ask to be warned."""
    if dropping is not None and any(prompt.id not in dropping for prompt in waiting):
        several = count(len(waiting), "roll or choice is", "rolls or choices are")
        raise Conflict(f"{several} still waiting, and would be dropped.")


def drop(change: Change, prompts: Sequence[Prompt]) -> None:
    for prompt in prompts:
        change.erase(prompt)
        change.note(f"Dropped unanswered: {prompt}", prompt.audience, prompt.character)
