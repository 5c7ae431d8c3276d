"""What the forms for an item and a catalogue entry share."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.pages.fields import (
    Number,
    form_field,
    model_fields,
    modifiers_field,
    modifiers_so_far,
    modifiers_text,
)
from campaign.pages.forms import RowForm, Section
from campaign.viewer import Viewer
from equipment.models import CatalogueEntry, Item, ItemFigures
from equipment.pages.gear_rows import GearRow
from equipment.pages.kinds import NEXT_LEGENDS, asked_first, asked_next
from equipment.pages.quality_picker import CHOSEN, TYPED, Chip, Picker, Words, kind_in
from equipment.services.figures import figure_units, split_traits
from rules.errors import Invalid
from rules.gear import Gear, Kind
from rules.qualities.explanations import Explanation
from rules.qualities.quality import Sort
from rules.qualities.suggestions import SORTS_FOR

ALWAYS_SHOWN = ("name", "kind", CHOSEN, TYPED)


class FiguresForm(RowForm):
    """Every figure is always in the form, so nothing is lost. The kind decides only where each is put."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, row: ItemFigures | None) -> None:
        self.viewer = viewer
        self.rules = viewer.rules
        self.picker = Picker(self.rules.lexicon)
        super().__init__(None if data is None else self.picker.as_meant(data), row)
        if row:
            self.initial["modifiers"] = modifiers_text(self.rules, row.frozen_modifiers)

    def figures(self, model: type[ItemFigures], *names: str) -> dict[str, forms.Field]:
        weight, units = self.rules.weight_units, figure_units(self.rules)
        fields = model_fields(model, *names)
        for name, field in fields.items():
            if isinstance(field, Number) and name in units:
                field.units = units[name]
                field.label = f"{field.label}, {weight[0]}" if units[name] is weight else field.label
        if "name" in fields:
            fields["name"].widget.attrs["autofocus"] = not (self.row or self.is_bound)
        return fields

    def add_profile_and_traits(self) -> None:
        self.add({f"profile.{each.key}": form_field(each) for each in self.rules.profile})
        box = forms.TextInput({"autocomplete": "off", "placeholder": "Type a few letters, or paste a list"})
        self.add(
            {
                CHOSEN: Words(label="Qualities", required=False),
                TYPED: forms.CharField(label="Qualities", required=False, widget=box),
            }
        )

    def add_effects(self, model: type[ItemFigures]) -> None:
        self.add(
            {"modifiers": modifiers_field(), **model_fields(model, "reminder")}, "Modifiers and reminder"
        )

    def clean(self) -> None:
        super().clean()
        for problem in self.picker.problems.values():
            self.add_error(CHOSEN, problem)

    @property
    def values(self) -> dict[str, Any]:
        """What is still in the box counts too."""
        values = super().values
        if values.pop(TYPED, None) is not None or CHOSEN in values:
            typed = split_traits(self.cleaned_data[TYPED])
            values[CHOSEN] = self.picker.joined(self.cleaned_data[CHOSEN], typed)
        return values

    @property
    def item_kind(self) -> Kind:
        return kind_in(self["kind"].value())

    @property
    def sort(self) -> Sort:
        """Of a house quality that is made for it."""
        return SORTS_FOR.get(self.item_kind, Sort.GEAR)

    @property
    def first_figures(self) -> list[forms.BoundField]:
        return [self[name] for name in asked_first(self.rules, self.item_kind) if name in self.fields]

    @property
    def sections(self) -> list[Section]:
        """The folds. A figure that does not suit the kind is put in view if it has been filled in."""
        added, kind = super().sections, self.item_kind
        suiting = [name for name in asked_next(self.rules, kind) if name in self.fields]
        placed = {*ALWAYS_SHOWN, *asked_first(self.rules, kind), *suiting}
        rest = [each for part in added if not part.legend for each in part.fields if each.name not in placed]
        filled = [each for each in rest if each.value() not in (None, "", [])]
        sections = [
            Section("Kept, though unusual for this kind", filled, "pairs", open=True),
            Section(
                NEXT_LEGENDS.get(kind, "More figures"), [self[name] for name in suiting], "pairs", open=False
            ),
            *(part for part in added if part.legend),
            Section("Figures for other kinds", [each for each in rest if each not in filled], "pairs", False),
        ]
        return [replace(each, open=each.open or self._is_in_use(each)) for each in sections if each.fields]

    def _is_in_use(self, section: Section) -> bool:
        touched = {*self.errors, *(self.changed_data if self.is_bound else ())}
        return any(each.name in touched for each in section.fields)

    @cached_property
    def chips(self) -> list[Chip]:
        return self.picker.chips(self[CHOSEN].value() or [], self.data)

    @property
    def typed(self) -> str:
        """The quality that they are in the middle of typing."""
        return split_traits(self.as_typed(TYPED) or "")[-1].strip()

    @cached_property
    def suggestions(self) -> list[Explanation]:
        return self.picker.suggestions(self.item_kind, self.typed, (each.word for each in self.chips))

    @cached_property
    def foreseen(self) -> GearRow:
        """The row that a sheet will show, from whatever can be read so far."""
        stored = self.row.gear if isinstance(self.row, Item | CatalogueEntry) else Gear("new", "")
        typed = split_traits(self.as_typed(TYPED) or "")
        gear = replace(
            stored,
            name=self.as_typed("name") or "",
            kind=self.item_kind,
            traits=frozenset(self.picker.joined((each.word for each in self.chips), typed)),
            profile=self._profile_so_far(),
            modifiers=modifiers_so_far(self.rules, self.as_typed("modifiers"), stored.modifiers),
        )
        return GearRow.of(self.viewer, self.outfitted(gear), carried=False)

    def outfitted(self, gear: Gear) -> Gear:
        return self.rules.outfit_gear([gear])[0]

    def _profile_so_far(self) -> dict[str, Any]:
        profile: dict[str, Any] = {}
        for each in self.rules.profile:
            with suppress(Invalid):
                # The first to be given stands, as when the damage is written with its type.
                profile = (
                    self.rules.profile.merge({}, {each.key: self[f"profile.{each.key}"].value()}) | profile
                )
        return profile
