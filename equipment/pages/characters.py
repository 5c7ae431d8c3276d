"""What can be done to a character only with their gear in view."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.pages.acting import Dialog, act
from campaign.pages.character_forms import AmountForm
from campaign.pages.characters import find_controlled, to_new_sheet
from campaign.pages.forms import posted
from campaign.viewer import find_character
from equipment.services.copies import copy_character
from equipment.services.health import deal_damage
from rules.system import TrackKind

BUTTONS = {
    TrackKind.HARM: {"up": "Take", "down": "Recover"},
    TrackKind.LOCATION: {"up": "Worsen", "down": "Heal"},
    TrackKind.RESOURCE: {"up": "Spend", "down": "Regain"},
}


def damage(request: HttpRequest, character_id: str, key: str) -> HttpResponse:
    viewer, character = find_controlled(request, character_id)
    if not (track := next((track for track in viewer.rules.tracks if track.key == key), None)):
        raise Http404
    form = AmountForm(posted(request), initial={"amount": None if track.kind == TrackKind.HARM else 1})
    intro = (
        f"In levels: {', '.join(track.levels)}."
        if track.levels
        else "By hand: nothing is taken off for armour."
    )
    dialog = Dialog(
        f"{character}: {track.label}",
        form,
        intro="" if track.kind == TrackKind.RESOURCE else intro,
        template="characters/amount.html",
        context=BUTTONS[track.kind],
    )
    return act(request, viewer, dialog, lambda actor: deal_damage(actor, character, form.signed_amount, key))


@require_POST
def copy(request: HttpRequest, character_id: str) -> HttpResponse:
    viewer, character = find_character(request, character_id)
    return act(
        request,
        viewer,
        Dialog(f"Copy {character}"),
        lambda actor: copy_character(actor, character),
        to_new_sheet,
    )
