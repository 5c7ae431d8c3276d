"""Everyone's gear, without building a model for each item. Every live screen reads it at every change."""

import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db.models import JSONField, TextField
from django.db.models.functions import Cast

from campaign.models import Character
from equipment.models import Item
from equipment.models.items import frozen_gear
from rules.audience import Audience
from rules.gear import Gear

# Nothing that the rules read, and slow to load or likely to spoil the cache.
UNREAD = ("created_at", "version", "notes", "reminder")
_READ = [field for field in Item._meta.concrete_fields if field.name not in UNREAD]
JSON_COLUMNS = tuple(field.attname for field in _READ if isinstance(field, JSONField))
COLUMNS = tuple(field.attname for field in _READ if field.attname not in JSON_COLUMNS)
# As text, so that a whole row can be the key to its own snapshot.
ROWS = Item.objects.values_list(*COLUMNS, *(Cast(name, TextField()) for name in JSON_COLUMNS))


def gear_of(characters: Iterable[Character]) -> dict[str, list[Gear]]:
    audiences = {each.id: each.audience for each in characters}
    gear = defaultdict(list)
    holder = COLUMNS.index("character_id")
    for row in ROWS.filter(character_id__in=audiences):
        gear[row[holder]].append(_snapshot(row, audiences[row[holder]]))
    return gear


@lru_cache(maxsize=10_000)
def _snapshot(row: tuple[Any, ...], audience: Audience) -> Gear:
    values = (*row[: len(COLUMNS)], *map(json.loads, row[len(COLUMNS) :]))
    return frozen_gear(dict(zip((*COLUMNS, *JSON_COLUMNS), values, strict=True)), audience)
