"""The columns for what a gun is loaded with and what armour has lost, which are no plain figures."""

import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

from campaign.models.base import NAME_LENGTH
from equipment.models import CatalogueEntry, Item
from equipment.models.items import stored_fitting
from equipment.spreadsheets.columns import Column, one_line
from equipment.spreadsheets.names import folded
from rules.corrosion import losses
from rules.gear import Gear
from rules.qualities.outfitting import fitting_of
from rules.spelling import DASHES, key_of
from rules.system import System

_LOSS = re.compile(r"(?P<location>[^0-9]+?)[ :-]*(?P<points>[0-9]{1,3})")


def fitting_columns(rules: System) -> list[Column]:
    def show(lost: dict[str, int]) -> str:
        return losses(rules, lost)

    return [
        Column("fitted_to", "Fitted to", ("mounted on",), parse=one_line),
        Column("loaded", "Loaded with", parse=one_line),
        Column(
            "armour_lost", "Armour lost", ("armor lost",), parse=partial(_losses, rules), show=show, none={}
        ),
    ]


def _losses(rules: System, text: str) -> dict[str, int]:
    places = {key_of(name): key for key, name in rules.locations.items()}
    lost = {}
    for part in re.split("[,;]", text.translate(DASHES)):
        if not (match := _LOSS.fullmatch(part.strip())) or key_of(match["location"]) not in places:
            raise ValueError(f"Give each place with its points, as in “{next(iter(places))} 2”.")
        lost[places[key_of(match["location"])]] = int(match["points"])
    return lost


def loaded_with(
    rules: System, gun: Item, name: str | None, namesakes: Iterable[Item | CatalogueEntry]
) -> dict[str, Any]:
    """A sheet has only the name of the rounds, so they are copied from the first thing of that name."""
    if not name:
        return {}
    if folded(name) == folded(gun.loaded.get("name", "")):
        return dict(gun.loaded)
    source = next(iter(namesakes), None)
    return stored_fitting(fitting_of(rules.lexicon, source.gear if source else Gear("", name[:NAME_LENGTH])))


def idle_rounds(loaded: Mapping[str, Any]) -> list[str]:
    """A warning, not a refusal: a gun's export must come back even once the last of its rounds has gone."""
    if not loaded or loaded["traits"] or loaded["modifiers"]:
        return []
    return [f"Nothing here says what “{loaded['name']}” does, so a gun that is loaded with it gains nothing."]
