"""A button or form carries a note of what it showed, so that it does that or nothing."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.crypto import salted_hmac

from campaign.errors import Conflict
from campaign.log import record_of, tell
from combat.models import Combatant
from combat.stage import Stage
from rules.combat.actions import Action, Timing
from rules.effects import Lasts
from rules.system import TrackKind

DIGEST_LENGTH = 10
# How far back to look for what someone last did.
LOOK_BACK = 10


class Moment(NamedTuple):
    """Where one character has got to, as the viewer knows it."""

    encounter: str = ""
    turn: str = ""
    # Their actions spent, plan, shots left and the like.
    this_round: str = ""
    # What outlasts a round: fate spent, powers sustained.
    lasting: str = ""

    def __str__(self) -> str:
        return ".".join(self)


def digest(value: object) -> str:
    """Keyed, so that it cannot be guessed at to learn what went into it."""
    text = json.dumps(value, sort_keys=True, default=str)
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:DIGEST_LENGTH]


def moment_of(stage: Stage, character_id: str) -> Moment:
    scene = stage.scene_as_seen
    own = {key: fact for (owner, key), fact in scene.facts.items() if owner == character_id}
    passing = {key: fact.value for key, fact in own.items() if fact.lasts in (Lasts.TURN, Lasts.ROUND)}
    kept = {key: fact.value for key, fact in own.items() if key not in passing}
    resources = (track.key for track in scene.system.tracks if track.kind == TrackKind.RESOURCE)
    spent = [scene.sheets[character_id].taken(key) for key in resources]
    fight = (
        (stage.encounter.id, f"{stage.turn.round}-{scene.active}")
        if stage.encounter and stage.turn
        else ("", "")
    )
    return Moment(*fight, digest(passing), digest([kept, spent]))


def why_outdated(stage: Stage, character_id: str, action: Action, seen: str) -> str:
    """What has happened since the moment `seen` that matters to this action; empty if nothing has."""
    if not seen or action.timing == Timing.PROMPT:
        return ""
    then, now = Moment(*seen.split(".")[: len(Moment._fields)]), moment_of(stage, character_id)
    part_of_the_fight = action.timing != Timing.ALWAYS
    if part_of_the_fight and then.encounter != now.encounter:
        name = stage.dossiers[character_id].character.name
        return f"{name} is now in {stage.encounter}." if stage.encounter else f"{name} is no longer fighting."
    if action.timing == Timing.OWN_TURN and stage.turn and then.turn != now.turn:
        return f"The turn has changed in the meantime. {whose_turn(stage)}"
    if then.lasting != now.lasting or (part_of_the_fight and then.this_round != now.this_round):
        return _latest_news(stage, character_id, action)
    return ""


def whose_turn(stage: Stage) -> str:
    assert stage.turn
    acting = stage.dossiers.get(stage.scene_as_seen.active or "")
    return f"It is round {stage.turn.round}{f', and {acting.character}’s turn' if acting else ''}."


def _latest_news(stage: Stage, character_id: str, action: Action) -> str:
    """What can be done at any time is out of date only if it has just been done."""
    recent = record_of(stage.viewer, character_id)[:LOOK_BACK]
    theirs = [each for each in recent if each.summaries[0]["about"][:1] == [character_id]]
    told = next(iter(tell(stage.viewer, theirs[:1])), None)
    if told and told.kind == f"action.{action.name}" and not told.undone:
        return f"That has already been done: “{told.summary}”"
    if action.timing == Timing.ALWAYS:
        return ""
    moved_on = f"Things have changed for {stage.dossiers[character_id].character} in the meantime"
    return f"{moved_on}: “{told.summary}”" if told else f"{moved_on}."


def order_of(combatants: Iterable[Combatant]) -> str:
    """For the GM's buttons that act on the order as a whole."""
    return digest([(each.id, each.initiative, each.lurks) for each in combatants if not each.left])


def check_order(combatants: Iterable[Combatant], seen: str) -> None:
    if seen and seen != order_of(combatants):
        raise Conflict("The combatants, or their order, have changed in the meantime. Look, and try again.")
