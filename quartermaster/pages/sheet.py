"""A character's sheet."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.models import Condition, Talent
from campaign.pages.rendering import page
from campaign.services.characters import counters
from campaign.viewer import Viewer, find_character
from combat.lineup import Figure
from combat.pages.tracker import waiting_for
from combat.stage import Stage, stage_around
from equipment.dossiers import Dossier, dossier
from equipment.pages.gear_rows import gear_rows
from rules.fields import Field
from rules.system import CHARACTERISTICS, COUNTERS, SKILLS, TrackKind


@dataclass(frozen=True)
class Stat:
    field: Field
    value: int
    # As written on the sheet, before modifiers.
    base: Any

    @property
    def raised(self) -> bool:
        return bool(self.base != self.field.default)


@require_GET
def sheet(request: HttpRequest, character_id: str) -> HttpResponse:
    viewer, character = find_character(request, character_id)
    if not viewer.hears(character.audience):
        context = {
            "title": character.name,
            "side": character.side.name,
            "glimpse": dossier(viewer.rules, character).glimpse,
        }
        return page(request, viewer, "characters/glimpse.html", context)
    stage = stage_around(viewer, character, alone=True)
    acting = stage.dossiers.get(stage.scene_as_seen.active or "")
    my_turn = acting if acting and acting.character.id in viewer.played_ids else None
    # With `?follow`, a phone that is shared, or runs several characters, shows whichever of them is acting.
    loaded = my_turn if my_turn and "follow" in request.GET else stage.dossiers[character.id]
    context = {"acting": acting, "my_turn": my_turn, **_sheet(stage, loaded), **stats_of(viewer, loaded)}
    return page(request, viewer, "characters/sheet.html", context)


def _sheet(stage: Stage, loaded: Dossier) -> dict[str, Any]:
    viewer, character, figure = stage.viewer, loaded.character, Figure(stage, loaded)
    switcher = viewer.regulars().filter(
        Q(side=character.side) if viewer.is_gm else Q(id__in=viewer.played_ids)
    )
    return {
        "title": character.name,
        "side": character.side.name,
        "character": character,
        "dossier": loaded,
        "figure": figure,
        "encounter": stage.encounter,
        "turn": stage.turn,
        "pools": stage.pools,
        "prompts": [(prompt, mine) for prompt, mine in waiting_for(viewer) if mine],
        "controls": figure.controlled,
        "players": viewer.players.get(character.id, []),
        "switcher": list(switcher.values("id", "name")),
        "gauges": [
            gauge
            for gauge in loaded.gauges
            if gauge.track.kind != TrackKind.LOCATION and (gauge.limit or gauge.taken)
        ],
        "locations": locations_of(viewer, loaded),
        "rows": gear_rows(viewer, loaded.load.lines),
        **_talents(viewer, figure, loaded),
        "conditions": [
            (row, effects_of(viewer, row), figure.time_left(frozen), figure.remedies(condition=row.name))
            for row, frozen in zip(loaded.conditions, loaded.sheet.conditions, strict=True)
        ],
    }


def _talents(viewer: Viewer, figure: Figure, loaded: Dossier) -> dict[str, Any]:
    powers = loaded.sheet.powers
    return {
        "talents": [(row, effects_of(viewer, row)) for row in loaded.talents if row.id not in powers],
        "powers": [
            (row, viewer.rules.describe_power(powers[row.id]), effects_of(viewer, row), figure.uses(row.id))
            for row in loaded.talents
            if row.id in powers
        ],
    }


def stats_of(viewer: Viewer, loaded: Dossier) -> dict[str, Any]:
    rules, frozen = viewer.rules, loaded.sheet
    written = [(field, frozen.stats[field.key]) for field in rules.stats if field.key in frozen.stats]
    words = [(field.label, field.show(base)) for field, base in written if isinstance(base, str)]
    stats = [
        Stat(field, rules.value(frozen, field.key), base)
        for field, base in written
        if not isinstance(base, str)
    ]
    derived = rules.derived(frozen)
    elsewhere = {*rules.derived_labels, *(track.key for track in rules.tracks)}
    details = [
        (stat.field.label, stat.value)
        for stat in stats
        if stat.field.group not in (CHARACTERISTICS, SKILLS, COUNTERS)
        and stat.field.key not in elsewhere
        and stat.value
    ]
    totals = {
        **frozen.stats,
        "experience": loaded.character.experience,
        "experience_spent": loaded.character.experience_spent,
    }
    return {
        "characteristics": [stat for stat in stats if stat.field.group == CHARACTERISTICS],
        "skills": [stat for stat in stats if stat.field.group == SKILLS],
        "facts": [(label, derived[key]) for key, label in rules.derived_labels.items()] + details + words,
        "counters": [(key, label, f"{totals[key]:,}") for key, label in counters(rules).items()],
    }


def locations_of(viewer: Viewer, loaded: Dossier) -> list[dict[str, Any]]:
    injuries = {gauge.track.key: gauge for gauge in loaded.gauges}
    return [
        {"label": viewer.rules.locations[key], "armour": points, "injury": injuries.get(key)}
        for key, points in viewer.rules.armour(loaded.sheet).items()
    ]


def effects_of(viewer: Viewer, source: Talent | Condition) -> str:
    rules = viewer.rules
    known = rules.conditions.get(source.name) if isinstance(source, Condition) else None
    modifiers = (*(known.modifiers if known else ()), *source.frozen_modifiers)
    reminder = source.reminder or (known.reminder if known else "")
    return " · ".join(
        filter(None, (reminder, *(each.describe(rules.modifier_targets) for each in modifiers)))
    )
