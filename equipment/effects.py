"""Applies what a rule asked for. Each kind of effect has one function here."""

from collections.abc import Iterable
from dataclasses import replace
from functools import singledispatch

from campaign.journal import Change
from campaign.models import Character, Condition, GameStatus
from campaign.services.conditions import witnesses
from equipment.dossiers import Dossier, current_dossier
from equipment.models import Item
from rules.effects import Damage, Effect, MarkUsed, SetCharges, SetPower, SetState, Unhinder, UseUp

MAX_DAMAGE = 9_999


def apply_all(change: Change, effects: Iterable[Effect]) -> None:
    for effect in effects:
        apply(effect, change)


@singledispatch
def apply(effect: Effect, change: Change) -> None:
    raise TypeError(f"Nothing applies {effect!r}")


@apply.register
def _damage(effect: Damage, change: Change) -> None:
    character = change.get(Character, effect.character)
    harm(change, current_dossier(change, character), {effect.track: effect.amount})


def harm(change: Change, dossier: Dossier, amounts: dict[str, int]) -> None:
    """Adds to tracks, or heals them, and sets or lifts the conditions that follow from damage alone."""
    character, rules, before = dossier.character, change.rules, dossier.sheet
    health = dict(character.health)
    for key, amount in amounts.items():
        ceiling = rules.limit(before, key) if rules.track(key).capped else MAX_DAMAGE
        health[key] = max(0, min(ceiling, health.get(key, 0) + amount))
    if not change.update(character, health={key: taken for key, taken in health.items() if taken}):
        return
    collapsed = rules.collapses(before)
    conditions = {condition.name: condition for condition in dossier.conditions}
    for name, holds in rules.collapses(replace(before, health=character.health)).items():
        if holds and not collapsed[name] and name not in conditions:
            condition = change.create(Condition(character=character, name=name))
            change.note(f"{character} is {name}.", witnesses(character, condition), character)
        elif collapsed[name] and not holds and name in conditions:
            change.note(
                f"{character} is no longer {name}.", witnesses(character, conditions[name]), character
            )
            change.delete(conditions[name])


@apply.register
def _set_state(effect: SetState, change: Change) -> None:
    change.update(change.get(Item, effect.item), state=effect.state.value)


@apply.register
def _set_power(effect: SetPower, change: Change) -> None:
    change.update(change.get(Item, effect.item), power_left=effect.left)


@apply.register
def _set_charges(effect: SetCharges, change: Change) -> None:
    change.update(change.get(Item, effect.item), charges_left=effect.left)


@apply.register
def _use_up(effect: UseUp, change: Change) -> None:
    item = change.get(Item, effect.item)
    change.update(item, quantity=max(0, item.quantity - effect.quantity))


@apply.register
def _mark_used(effect: MarkUsed, change: Change) -> None:
    if change.game_in(GameStatus.PLAYING):
        mark_used(change, [change.get(Item, effect.item)])


def mark_used(change: Change, items: Iterable[Item]) -> None:
    """Once the game has ended, whoever holds an item now need not be the one who used it."""
    game = change.game_in(GameStatus.PLAYING)
    for item in items:
        if not item.used:
            change.update(item, used_in=change.game, used_by_id=item.character_id if game else None)
        elif game and item.used_by_id != item.character_id and item.character_id in game.roster:
            change.update(item, used_by_id=item.character_id)


@apply.register
def _unhinder(effect: Unhinder, change: Change) -> None:
    item = change.get(Item, effect.item)
    change.update(item, hindrances=[each for each in item.hindrances if each != effect.hindrance])
