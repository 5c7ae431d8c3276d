from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.models import Character, Game, Side
from campaign.models.base import between
from campaign.models.characters import MAX_EXPERIENCE
from campaign.pages.choices import RowTicks
from campaign.pages.fields import Number, model_fields
from campaign.pages.forms import RowForm
from campaign.viewer import Viewer
from equipment.aftermath import latest_downtimes
from equipment.dossiers import Dossier
from equipment.models import Downtime, Item
from equipment.models.maintenance import SWITCHES
from equipment.services.health import Recovery, weapons_to_refill
from rules.applying import MAX_DAMAGE
from rules.sheet import Status
from rules.system import TrackKind


class CircumstancesForm(forms.Form):
    """The switches are pre-filled from each side's last game."""

    def __init__(self, data: QueryDict | None, viewer: Viewer, game: Game) -> None:
        super().__init__(data, initial={"name": game.name, "played_on": game.played_on})
        self.fields.update(model_fields(Game, "name", "played_on"))
        roster, last = game.roster, latest_downtimes(viewer.campaign)
        eligible = [each for each in viewer.regulars() if each.status == Status.ACTIVE or each.id in roster]
        self.sides: list[Side] = []
        for side in viewer.sides():
            if characters := [each for each in eligible if each.side_id == side.id]:
                self.sides.append(side)
                self.fields[f"{side.id}-roster"] = RowTicks(
                    characters, label="Who played", initial=sorted(roster)
                )
                for name, field in model_fields(Downtime, *SWITCHES).items():
                    field.initial = getattr(last.get(side.id, Downtime()), name)
                    self.fields[f"{side.id}-{name}"] = field

    def by_side(self) -> Iterator[tuple[Side, forms.BoundField, list[forms.BoundField]]]:
        for side in self.sides:
            yield side, self[f"{side.id}-roster"], [self[f"{side.id}-{name}"] for name in SWITCHES]

    @property
    def switches(self) -> dict[str, dict[str, bool]]:
        return {
            side.id: {name: self.cleaned_data[f"{side.id}-{name}"] for name in SWITCHES}
            for side in self.sides
        }

    @property
    def values(self) -> dict[str, Any]:
        roster: list[Character] = [
            each for side in self.sides for each in self.cleaned_data[f"{side.id}-roster"]
        ]
        return {
            "name": self.cleaned_data["name"],
            "played_on": self.cleaned_data["played_on"],
            "roster": roster,
        }


class UsedForm(forms.Form):
    """Sends what the screen showed too, so that a tick made meanwhile on a phone is not taken back."""

    def __init__(self, data: QueryDict | None, items: list[Item]) -> None:
        super().__init__(data)
        self.items = items

    def _listed(self, name: str) -> list[Item]:
        ids = self.data.getlist(name) if isinstance(self.data, QueryDict) else []
        return [item for item in self.items if item.id in ids]

    @property
    def ticked(self) -> list[Item]:
        return [item for item in self._listed("used") if item not in self._listed("shown")]

    @property
    def unticked(self) -> list[Item]:
        return [item for item in self._listed("shown") if item not in self._listed("used")]


def _up_to(most: int, label: str, initial: int | None = None) -> Number:
    """Checked here, because the service cannot say which of many boxes is to blame."""
    return Number(required=False, label=label, initial=initial, validators=between(0, most))


class RecoveryForm(forms.Form):
    """Offers only what each character has to recover from. What a rest clears is filled in."""

    def __init__(self, data: QueryDict | None, survivors: list[Dossier]) -> None:
        super().__init__(data)
        self._names: dict[Character, list[str]] = {}
        for dossier in survivors:
            fields = self._fields_for(dossier)
            side = dossier.character.side
            self.fields.setdefault(side.id, _up_to(MAX_EXPERIENCE, f"Experience for all of {side}"))
            self._names[dossier.character] = list(fields)
            self.fields.update({f"{dossier.character.id}-{name}": field for name, field in fields.items()})

    def awards(self) -> list[forms.BoundField]:
        return [self[side_id] for side_id in dict.fromkeys(each.side_id for each in self._names)]

    def by_character(self) -> Iterator[tuple[Character, list[forms.BoundField]]]:
        for character, names in self._names.items():
            yield character, [self[f"{character.id}-{name}"] for name in names]

    @property
    def recoveries(self) -> list[Recovery]:
        return [self._recovery(character, names) for character, names in self._names.items()]

    def _recovery(self, character: Character, names: list[str]) -> Recovery:
        given = {name: self.cleaned_data[f"{character.id}-{name}"] or 0 for name in names}
        return Recovery(
            character,
            experience=given.pop("experience") + (self.cleaned_data[character.side_id] or 0),
            refill_weapons=bool(given.pop("refill_weapons", False)),
            end_conditions=bool(given.pop("end_conditions", False)),
            healed=given,
        )

    @staticmethod
    def _fields_for(dossier: Dossier) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {}
        for gauge in dossier.gauges:
            track = gauge.track
            if gauge.taken and not track.renews_each_game:
                verb = "Regain" if track.kind == TrackKind.RESOURCE else "Heal"
                label = f"{verb} {track.label.lower()} ({gauge.level or f'of {gauge.taken}'})"
                fields[track.key] = _up_to(MAX_DAMAGE, label, gauge.taken if track.clears_with_rest else None)
        fields["experience"] = _up_to(MAX_EXPERIENCE, "Extra experience")
        if empty := weapons_to_refill(dossier):
            label = f"Refill from stores: {', '.join(weapon.name for weapon in empty)}"
            fields["refill_weapons"] = forms.BooleanField(required=False, label=label)
        if dossier.conditions:
            label = f"No longer {', '.join(map(str, dossier.conditions))}"
            fields["end_conditions"] = forms.BooleanField(required=False, label=label)
        return fields


class ReportForm(RowForm):
    def __init__(self, data: QueryDict | None, viewer: Viewer, game: Game) -> None:
        super().__init__(data, game)
        if viewer.is_gm:
            self.add(model_fields(Game, "notes", "gm_notes"))
        self.remember_what_was_seen()
