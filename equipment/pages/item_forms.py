from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from campaign.models.base import between
from campaign.pages.choices import RowChoice
from campaign.pages.fields import Number, form_field, model_fields, modifiers_field, modifiers_text
from campaign.pages.forms import RowForm
from campaign.viewer import Viewer
from equipment.models import CatalogueEntry, Holder, Item, ItemFigures
from equipment.models.items import MAX_CHARGES, MAX_QUANTITY
from equipment.services.figures import figure_units
from equipment.services.items import HINDRANCES
from rules.gear import Kind
from rules.profiles import PROTECTION, WEAPON

PROFILE_TO_OPEN = {Kind.WEAPON: WEAPON, Kind.ARMOUR: PROTECTION, Kind.FORCE_FIELD: PROTECTION}


def holders(viewer: Viewer, *, controlled: bool = False, also: str = "") -> dict[Holder, str]:
    """Every character and stash that the viewer knows of, their own side first.

    Throwaway enemies are left out, apart from the one whose id is `also`.
    """
    sides = sorted(viewer.sides(), key=lambda side: side.id != viewer.side_id)
    characters = list(viewer.characters().filter(Q(throwaway=False) | Q(id=also if also.isalnum() else "")))
    labels: dict[Holder, str] = {}
    for side in sides:
        labels |= {each: each.name for each in characters if each.side_id == side.id}
        labels[side] = f"Stash: {side}"
    return {holder: label for holder, label in labels.items() if not controlled or viewer.controls(holder)}


class FiguresForm(RowForm):
    """The parts that an item and a catalogue entry share."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, row: ItemFigures | None) -> None:
        super().__init__(data, row)
        self.rules = viewer.rules
        self._to_open = {PROFILE_TO_OPEN.get(Kind(row.kind), "")} if row else set()
        if row:
            self.initial["modifiers"] = modifiers_text(self.rules, row.frozen_modifiers)
            self.initial["traits"] = [trait for trait in row.traits if trait in self.rules.traits]
            self.initial["other_traits"] = ", ".join(
                trait for trait in row.traits if trait not in self.rules.traits
            )

    def figures(self, model: type[ItemFigures], *names: str) -> dict[str, forms.Field]:
        weight, units = self.rules.weight_units, figure_units(self.rules)
        fields = model_fields(model, *names)
        for name, field in fields.items():
            if isinstance(field, Number) and name in units:
                field.units = units[name]
                field.label = f"{field.label}, {weight[0]}" if units[name] is weight else field.label
        return fields

    def add_profile_and_traits(self) -> None:
        self.add_declared("profile", self.rules.profile, "tight", open=self._to_open)
        choices = [(trait, trait.replace("_", " ").capitalize()) for trait in self.rules.traits]
        known = forms.MultipleChoiceField(
            choices=choices, widget=forms.CheckboxSelectMultiple, required=False
        )
        others = forms.CharField(required=False, help_text="Your own, with commas between.")
        self.add({"traits": known, "other_traits": others}, "Traits")

    @property
    def values(self) -> dict[str, Any]:
        values = super().values
        if values.pop("other_traits", None) is not None or "traits" in values:
            values["traits"] = ",".join([*self.cleaned_data["traits"], self.cleaned_data["other_traits"]])
        return values


class ItemForm(FiguresForm):
    def __init__(self, data: QueryDict | None, viewer: Viewer, item: Item | None = None) -> None:
        super().__init__(data, viewer, item)
        upkeep = ("fault_chance", "power_lasts", "power_left", "state") if viewer.is_gm else ()
        self.add(self.figures(Item, "name", "kind", "weight", "quantity", *upkeep), style="pairs")
        self.add(
            self.figures(Item, "charges", "charges_left", "ammunition", "capacity"),
            "Charges and capacity",
            "pairs",
        )
        self.add_profile_and_traits()
        if viewer.is_gm:
            fields = {
                "modifiers": modifiers_field(),
                **model_fields(Item, "reminder"),
                "hindrances": form_field(HINDRANCES),
            }
            self.add(fields, "Effects and mishaps")
        self.add(model_fields(Item, "notes"), "Notes", open=bool(item and item.notes))
        self.remember_what_was_seen()


class EntryForm(FiguresForm):
    def __init__(self, data: QueryDict | None, viewer: Viewer, entry: CatalogueEntry | None = None) -> None:
        super().__init__(data, viewer, entry)
        fields = self.figures(CatalogueEntry, "name", "kind", "weight", "fault_chance", "power_lasts", "cost")
        fields["cost"].label = self.rules.cost_label
        self.add(fields | {"availability": form_field(self.rules.availability)}, style="pairs")
        self.add(
            self.figures(CatalogueEntry, "charges", "ammunition", "capacity"), "Charges and capacity", "pairs"
        )
        self.add_profile_and_traits()
        self.add({"modifiers": modifiers_field(), **model_fields(CatalogueEntry, "reminder")}, "Effects")
        self.add(model_fields(CatalogueEntry, "source", "retired"))
        self.remember_what_was_seen()


class GiveForm(forms.Form):
    quantity = Number(required=False, label="How many", help_text="Leave empty to give them all.")

    def __init__(self, data: QueryDict | None, viewer: Viewer, item: Item) -> None:
        super().__init__(data)
        others = {holder: label for holder, label in holders(viewer).items() if holder != item.holder}
        self.fields = {"to": RowChoice(others), **(self.fields if item.quantity > 1 else {})}


class StowForm(forms.Form):
    def __init__(self, data: QueryDict | None, containers: list[Item]) -> None:
        super().__init__(data)
        self.fields["container"] = RowChoice(containers, blank="Not in a container")


class SpendForm(forms.Form):
    amount = Number(label="How many", initial=1, validators=between(1, max(MAX_CHARGES, MAX_QUANTITY)))
