"""Recovery between games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.journal import Change, Tone, Topic, service
from campaign.models import Character
from campaign.services.characters import add_to_counter
from equipment.dossiers import Dossier, dossiers
from equipment.services.damage import check_amounts
from equipment.services.damage import deal_damage as deal_damage
from equipment.storing import apply_to_sheet
from rules import supplies
from rules.ammunition import free_refill
from rules.audience import combined
from rules.effects import Damage, Effect, EndCondition
from rules.errors import Invalid
from rules.gear import Gear, Kind, State
from rules.numbers import signed
from rules.system import TrackKind


@dataclass(frozen=True)
class Recovery:
    character: Character
    # How much to take off each track.
    healed: Mapping[str, int] = field(default_factory=dict)
    experience: int = 0
    refill_weapons: bool = False
    end_conditions: bool = False


@service("game.recover")
def recover(change: Change, recoveries: Sequence[Recovery]) -> None:
    change.viewer.require_gm("decide on recovery")
    characters = [change.fresh("character", [each.character])[0] for each in recoveries]
    if len(set(characters)) < len(characters):
        raise Invalid({"character": "Each character can be listed only once."})
    loaded = dossiers(change.rules, characters, change.read)
    helped = [
        each.character for each, plan in zip(loaded, recoveries, strict=True) if restore(change, each, plan)
    ]
    if helped:
        change.tell("Rest and recovery.", combined(character.audience for character in helped))


def restore(change: Change, dossier: Dossier, plan: Recovery) -> bool:
    """Returns whether it did anything."""
    character, before = dossier.character, dossier.sheet
    check_amounts(change, plan.healed, low=0)
    effects: list[Effect] = [Damage(character.id, key, -amount) for key, amount in plan.healed.items()]
    ended = [condition.name for condition in before.conditions] if plan.end_conditions else []
    refilled = weapons_to_refill(dossier) if plan.refill_weapons else []
    effects += [EndCondition(character.id, name) for name in ended]
    effects += [effect for weapon in refilled for effect in free_refill(change.rules, before, weapon)]
    after = apply_to_sheet(change, dossier, effects)
    gains = [
        f"{track.label} restored by {mended}"
        if track.kind == TrackKind.RESOURCE
        else f"{track.label} −{mended}"
        for track in change.rules.tracks
        if (mended := before.taken(track.key) - after.taken(track.key))
    ]
    gains += [f"no longer {name}" for name in ended] + (["weapons refilled"] if refilled else [])
    if plan.experience:
        add_to_counter(change, character, "experience", plan.experience)
        gains.append(f"{signed(plan.experience)} experience")
    if gains:
        change.note(
            f"{character}: {', '.join(gains)}.",
            character.audience,
            character,
            topic=Topic.RECOVERY,
            tone=Tone.GOOD,
        )
    return bool(gains)


def weapons_to_refill(dossier: Dossier) -> list[Gear]:
    weapons = (item for item in dossier.sheet.gear if item.kind == Kind.WEAPON)
    return [item for item in weapons if item.state != State.DESTROYED and supplies.needs_reload(item)]
