"""What each column is called, and how its cells are read and written."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Any

from django.db import models
from django.utils.text import capfirst

from equipment.models import ItemFigures
from equipment.services.figures import figure_units
from equipment.spreadsheets.grids import Cell
from rules.fields import Choice, Field, Fields, Flag, Whole
from rules.modifiers import Modifier
from rules.numbers import plain
from rules.qualities.explanations import spelled_out
from rules.spelling import key_of, read_number
from rules.system import System

NONE = "–"
DASHES = frozenset("-−–—")
# An apostrophe in front keeps text from being taken for a formula, or a lone dash for "none".
_ESCAPED = re.compile(r"'+[-−–—=+@]")

SHORT_FORMS = {
    "kind": ("type", "category"),
    "weight": ("wt", "mass"),
    "fault_chance": ("fault", "faults"),
    "power_lasts": ("power",),
    "charges": ("clip", "shots", "uses"),
    "ammunition": ("ammo",),
    "traits": ("special", "qualities"),
    "cost": ("price", "value"),
    "availability": ("avail", "rarity"),
    "quantity": ("qty", "count", "amount"),
    "side": ("warband", "team"),
    "role": ("career", "archetype"),
    "experience": ("xp",),
    "experience_spent": ("xp spent",),
    "maintenance_skill": ("maintenance",),
    "profile.damage": ("dmg",),
    "profile.range": ("rng",),
    "profile.armour": ("armor",),
    "profile.covers": ("locations", "locations covered"),
}


def _as_it_is(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Column:
    """A key of `stats.ws` is the key `ws` of the value `stats`."""

    key: str
    heading: str
    aliases: Collection[str] = ()
    units: Collection[str] = ()
    parse: Callable[[str], Any] = _as_it_is
    show: Callable[[Any], Cell] = _as_it_is
    # What a dash stands for.
    none: Any = None

    @property
    def spellings(self) -> list[str]:
        names = [self.heading, self.key.rpartition(".")[2], *self.aliases, *SHORT_FORMS.get(self.key, ())]
        units = [form for unit in self.units for form in (unit, f"in {unit}")]
        return [key_of(f"{name} {unit}") for unit in ("", *units) for name in names if name]

    def read(self, text: str) -> Any:
        if text in DASHES:
            return self.none
        value = self.parse(text[1:] if _ESCAPED.match(text) else text)
        return self.none if value is None else value

    def write(self, value: Any, otherwise: Any = None) -> Cell:
        """`otherwise` is what a blank would leave there, in a campaign that the row is new to."""
        if value in (None, "", []):
            return "" if otherwise in (None, "", []) else NONE
        cell = self.show(value)
        return f"'{cell}" if isinstance(cell, str) and (cell in DASHES or _ESCAPED.match(cell)) else cell


def one_line(text: str) -> str:
    return " ".join(text.split())


def name_column(*aliases: str) -> Column:
    return Column("name", "Name", aliases, parse=one_line)


NAMESAKE = Column("namesake", "Namesake", parse=Whole("namesake", "Namesake", low=1, high=99_999).clean)


def model_columns(
    model: type[models.Model], *names: str, units: Mapping[str, Collection[str]] | None = None
) -> Iterator[Column]:
    for name in names:
        field = model._meta.get_field(name)
        assert isinstance(field, models.Field)
        column = Column(name, capfirst(str(field.verbose_name)), none=field.get_default())
        yield _typed(replace(column, units=(units or {}).get(name, ())), field)


def _typed(column: Column, field: "models.Field[Any, Any]") -> Column:
    match field:
        case models.BooleanField():
            flag = Flag(column.key, column.heading)
            return replace(column, parse=flag.clean, show=flag.show)
        case models.DecimalField():
            parse = partial(read_number, units=column.units)
            return replace(column, parse=parse, show=lambda amount: Decimal(plain(amount)))
        case models.IntegerField():
            return replace(column, parse=partial(_read_whole, units=column.units))
        case models.CharField() if field.choices:
            choice = Choice(column.key, column.heading, options=dict(field.flatchoices))
            return replace(column, parse=choice.clean, show=choice.show)
        case models.CharField():
            return replace(column, parse=one_line)
    return column


def _read_whole(text: str, units: Collection[str]) -> int | None:
    number = read_number(text, units, whole=True)
    return None if number is None else int(number)


def declared_column(key: str, field: Field, none: Any = None) -> Column:
    """Its text is passed on as it is, for the field itself to read."""

    def show(value: Any) -> Cell:
        return value if type(value) is int else field.show(value)

    units = field.units if isinstance(field, Whole) else ()
    return Column(key, field.label, [field.short], units, show=show, none=none)


def declared_columns(parent: str, fields: Fields) -> list[Column]:
    return [declared_column(f"{parent}.{field.key}", field) for field in fields]


def figure_columns(rules: System) -> list[Column]:
    """What a catalogue entry and an item share, but for the name."""

    def modifiers(stored: list[dict[str, Any]]) -> str:
        return "; ".join(Modifier(**each).describe(rules.modifier_targets) for each in stored)

    def traits(stored: list[str]) -> str:
        return ", ".join(spelled_out(rules.lexicon, word) for word in stored)

    plain_figures = ("kind", "weight", "fault_chance", "power_lasts", "charges", "ammunition", "capacity")
    return [
        *model_columns(ItemFigures, *plain_figures, units=figure_units(rules)),
        *declared_columns("profile", rules.profile),
        Column("traits", "Traits", show=traits, none=""),
        Column("modifiers", "Modifiers", show=modifiers, none=""),
        *model_columns(ItemFigures, "reminder"),
    ]
