"""Adding, moving and removing combatants."""

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_GET, require_POST

from campaign.pages.acting import Dialog, act
from campaign.pages.choices import RowChoice
from campaign.pages.fields import Number
from campaign.pages.forms import posted
from campaign.pages.rendering import page
from campaign.viewer import Viewer
from combat.lineup import lineup
from combat.models import Encounter
from combat.services import combatants
from combat.services.enemies import add_enemies, ready_enemies
from combat.services.lurking import reveal_with_the_rest
from combat.stage import encounter_stage
from combat.viewer import find_combatant, find_encounter
from rules.sheet import Status


def initiative_field() -> Number:
    return Number(required=False, signed=True, help_text="Leave empty to follow the rules.")


class EnemiesForm(forms.Form):
    enemy = forms.ChoiceField()
    copies = Number(label="How many", initial=1)
    hidden = forms.BooleanField(required=False, label="Hidden until I reveal them")

    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        self.characters = {each.id: each for each in viewer.regulars()}
        ready = ready_enemies(type(viewer.rules))
        self.fields["enemy"] = forms.ChoiceField(
            choices={
                "Ready enemies": {slug: f"{each['name']} ({each['role']})" for slug, each in ready.items()},
                "A copy of": {key: each.name for key, each in self.characters.items()},
            }
        )
        self.fields["side"] = RowChoice(viewer.sides(), blank="One that no player is on")
        self.order_fields(["enemy", "copies", "side"])

    def clean_enemy(self) -> object:
        return self.characters.get(self.cleaned_data["enemy"], self.cleaned_data["enemy"])


class CharacterForm(forms.Form):
    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        self.fields.update(character=RowChoice(viewer.characters()), initiative=initiative_field())


class SideForm(forms.Form):
    def __init__(self, data: QueryDict | None, viewer: Viewer) -> None:
        super().__init__(data)
        self.fields["side"] = RowChoice(viewer.sides())


class InitiativeForm(forms.Form):
    initiative = initiative_field()


class PositionForm(forms.Form):
    position = forms.IntegerField(widget=forms.HiddenInput)


def _find_for_gm(request: HttpRequest, encounter_id: str) -> tuple[Viewer, Encounter]:
    viewer, encounter = find_encounter(request, encounter_id)
    viewer.require_gm("add combatants")
    return viewer, encounter


def enemies(request: HttpRequest, encounter_id: str) -> HttpResponse:
    """The dialog also offers every side and character who is not there yet."""
    viewer, encounter = _find_for_gm(request, encounter_id)
    form = EnemiesForm(posted(request), viewer)
    present = encounter.combatants.filter(left=False).values("character")
    absent = viewer.regulars().filter(status=Status.ACTIVE).exclude(id__in=present).select_related("side")
    context = {
        "encounter": encounter,
        "absent": absent.order_by("-side__is_party", "side__created_at", "created_at"),
    }
    dialog = Dialog("Add combatants", form, "Add enemies", template="combat/add.html", context=context)
    return act(request, viewer, dialog, lambda actor: add_enemies(actor, encounter, **form.cleaned_data))


def add_character(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = _find_for_gm(request, encounter_id)
    form = CharacterForm(posted(request), viewer)
    dialog = Dialog("Add a combatant", form, "Add")
    return act(
        request, viewer, dialog, lambda actor: combatants.add_combatant(actor, encounter, **form.cleaned_data)
    )


def add_side(request: HttpRequest, encounter_id: str) -> HttpResponse:
    viewer, encounter = _find_for_gm(request, encounter_id)
    form = SideForm(posted(request), viewer)
    return act(
        request,
        viewer,
        Dialog("Add a side", form, "Add"),
        lambda actor: combatants.add_side(actor, encounter, **form.cleaned_data),
    )


@require_GET
def menu(request: HttpRequest, combatant_id: str) -> HttpResponse:
    viewer, combatant = find_combatant(request, combatant_id)
    viewer.require_control(combatant.character)
    places = lineup(encounter_stage(viewer, combatant.encounter))
    position = [place.combatant for place in places].index(combatant)
    context = {
        "title": combatant.character.name,
        "figure": places[position],
        "earlier": position - 1 if position else None,
        "later": position + 1 if position + 1 < len(places) else None,
    }
    return page(request, viewer, "combat/combatant.html", context)


def set_initiative(request: HttpRequest, combatant_id: str) -> HttpResponse:
    return _reseat(request, combatant_id, InitiativeForm)


@require_POST
def move(request: HttpRequest, combatant_id: str) -> HttpResponse:
    return _reseat(request, combatant_id, PositionForm)


@require_POST
def reveal_at_start(request: HttpRequest, combatant_id: str) -> HttpResponse:
    viewer, combatant = find_combatant(request, combatant_id)
    return act(
        request,
        viewer,
        Dialog(str(combatant)),
        lambda actor: reveal_with_the_rest(actor, combatant),
    )


@require_POST
def remove(request: HttpRequest, combatant_id: str) -> HttpResponse:
    viewer, combatant = find_combatant(request, combatant_id)
    return act(
        request,
        viewer,
        Dialog(f"Remove {combatant}"),
        lambda actor: combatants.remove_combatant(actor, combatant),
    )


def _reseat(request: HttpRequest, combatant_id: str, form_class: type[forms.Form]) -> HttpResponse:
    viewer, combatant = find_combatant(request, combatant_id)
    viewer.require_gm("change the turn order")
    form = form_class(posted(request), initial={"initiative": combatant.initiative})
    return act(
        request,
        viewer,
        Dialog(str(combatant), form),
        lambda actor: combatants.edit_combatant(actor, combatant, form.cleaned_data),
    )
