"""Stores the difference between a snapshot and what a rule made of it."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from campaign.journal import Change
from campaign.models import Condition, GameStatus, Talent
from campaign.models.characters import MAX_TALENTS
from campaign.services.characters import note_status
from campaign.services.conditions import witnesses
from equipment.dossiers import Dossier
from equipment.models import Item
from equipment.models.items import stored_fitting
from rules.applying import changed_gear, changed_sheet
from rules.effects import Effect, GearEffect, MarkUsed, SheetEffect
from rules.gear import TAKES_MODS, Gear
from rules.reference import KNOWN_CONDITIONS
from rules.sheet import Sheet, Status


def apply_to_item(change: Change, item: Item, effects: Iterable[Effect]) -> None:
    if its_own := [each for each in effects if isinstance(each, GearEffect)]:
        before = item.gear
        _store_gear(change, item, before, reduce(changed_gear, its_own, before))
        if MarkUsed(item.id) in its_own and change.game_in(GameStatus.PLAYING):
            mark_used(change, working_mods(change, [item]))


def apply_to_sheet(change: Change, dossier: Dossier, effects: Iterable[Effect]) -> Sheet:
    """Notes each condition that begins or ends, and returns the sheet as it then is."""
    character, before = dossier.character, dossier.sheet
    after = before
    for effect in effects:
        assert isinstance(effect, SheetEffect | GearEffect)
        after = changed_sheet(change.rules, after, effect)
    store_sheet(change, dossier, after)
    for one, other, verb in ((after, before, "is"), (before, after, "is no longer")):
        for condition in one.conditions:
            if not other.has_condition(condition.name):
                change.note(
                    f"{character} {verb} {condition.name}.",
                    witnesses(character, condition),
                    character,
                    rule=KNOWN_CONDITIONS,
                )
    if after.status == Status.DEAD != before.status:
        change.note(f"{character} dies of {change.rules.fatal(after)}.", character.onlookers, character)
    note_any_new_status(change, dossier, after)
    return after


def note_any_new_status(change: Change, dossier: Dossier, after: Sheet) -> None:
    if after.status != dossier.sheet.status:
        note_status(change, dossier.character)
        change.wake(dossier.character.onlookers)


def store_sheet(change: Change, dossier: Dossier, after: Sheet) -> None:
    character, before = dossier.character, dossier.sheet
    if (after.health, after.stats, after.status) != (before.health, before.stats, before.status):
        # A sheet has every default filled in, and writing those would count as a change of stats.
        stats = {} if after.stats == before.stats else {"stats": dict(after.stats)}
        change.update(character, health=dict(after.health), status=after.status.value, **stats)
    if gained := after.talents[len(before.talents) :]:
        room = max(0, MAX_TALENTS - len(before.talents))
        change.create_all([Talent(character=character, **Talent.values_of(each)) for each in gained[:room]])
    if change.rules.rough_health(after) != change.rules.rough_health(before):
        change.wake(character.onlookers)
    for was, now in zip(before.gear, after.gear, strict=True):
        if now != was:
            _store_gear(change, change.get(Item, was.id), was, now)
    _store_conditions(change, dossier, after)


def _store_conditions(change: Change, dossier: Dossier, after: Sheet) -> None:
    character, before = dossier.character, dossier.sheet
    rows = {row.name: row for row in dossier.conditions}
    for name, row in rows.items():
        if not after.has_condition(name):
            change.erase(row)
    for condition in after.conditions:
        if condition.name not in rows:
            change.create(Condition(character=character, **Condition.values_of(condition)))
        elif condition != before.condition(condition.name):
            change.update(rows[condition.name], **Condition.values_of(condition))


def mark_used(change: Change, items: Iterable[Item]) -> None:
    for item in items:
        if use := _use_of(change, item):
            change.update(item, **use)


def _use_of(change: Change, item: Item) -> dict[str, Any]:
    """Once the game has ended, whoever holds an item now need not be the one who used it."""
    game = change.game_in(GameStatus.PLAYING)
    if not item.used:
        return {"used_in": change.game, "used_by_id": item.character_id if game else None}
    if game and item.used_by_id != item.character_id and item.character_id in game.roster:
        return {"used_by_id": item.character_id}
    return {}


def working_mods(change: Change, items: Iterable[Item]) -> list[Item]:
    """Those that are used along with them."""
    hosts = [item.id for item in items if item.kind in TAKES_MODS]
    mods = Item.objects.filter(fitted_to__in=hosts).select_related("character", "side")
    return [mod for mod in change.read(mods) if mod.gear.usable]


def _store_gear(change: Change, item: Item, was: Gear, now: Gear) -> None:
    first_use = now.used and not was.used and change.game_in(GameStatus.PLAYING)
    change.update(
        item,
        state=now.state.value,
        quantity=now.quantity,
        charges_left=now.charges_left,
        equipped=now.equipped,
        container_id=now.container,
        loaded=item.loaded if now.loaded == was.loaded else stored_fitting(now.loaded),
        armour_lost=dict(now.armour_lost),
        hindrances=item.hindrances if now.hindrances == was.hindrances else sorted(map(str, now.hindrances)),
        **(_use_of(change, item) if first_use else {}),
    )
