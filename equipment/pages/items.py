"""One item: its menu, its page, and everything that its holder can do with it."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaign.errors import Conflict
from campaign.log import record_of
from campaign.models import Character
from campaign.pages.acting import Dialog, act, already_done, fingerprint, show
from campaign.pages.character_forms import AmountForm
from campaign.pages.characters import find_controlled
from campaign.pages.forms import posted
from campaign.pages.log import log_page
from campaign.pages.rendering import page
from campaign.viewer import Viewer, find_side
from equipment.dossiers import dossier
from equipment.models import Holder, Item
from equipment.pages.bench import bench
from equipment.pages.gear_rows import GearRow, gear_rows
from equipment.pages.item_forms import GiveForm, ItemForm, SpendForm, StowForm
from equipment.pages.mods import fits
from equipment.services import giving, items, using
from equipment.services.containers import holding, with_contents
from equipment.viewer import find_item, items_for
from rules import ammunition
from rules.gear import Kind
from rules.load import weigh
from rules.qualities.explanations import explain_gear
from rules.sheet import Status

NEAREST = 8


def find_held(request: HttpRequest, item_id: str) -> tuple[Viewer, Item]:
    viewer, item = find_item(request, item_id)
    viewer.require_control(item.holder)
    return viewer, item


@require_GET
def menu(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    return page(request, viewer, "gear/menu.html", _menu_context(viewer, item))


@require_GET
def item_page(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    context = _menu_context(viewer, item) | log_page(request, viewer, record_of(viewer, item.id), item.id)
    if viewer.is_gm:
        context["rulings"] = item.familiarities.select_related("character")
    return page(request, viewer, "gear/item.html", context | {"bench": bench(viewer, [item])})


@require_GET
def stash(request: HttpRequest, side_id: str) -> HttpResponse:
    viewer, side = find_side(request, side_id)
    viewer.require_sight(side)
    stashed = list(items_for(viewer).filter(side=side))
    rows = gear_rows(viewer, weigh(viewer.rules.outfit_gear([item.gear for item in stashed])), carried=False)
    return page(
        request, viewer, "gear/stash.html", {"title": "Stash", "holder": side, "rows": rows, "controls": True}
    )


def add_to_character(request: HttpRequest, character_id: str) -> HttpResponse:
    return _add_one_off(request, *find_controlled(request, character_id))


def add_to_stash(request: HttpRequest, side_id: str) -> HttpResponse:
    viewer, side = find_side(request, side_id)
    viewer.require_control(side)
    return _add_one_off(request, viewer, side)


def edit(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_held(request, item_id)
    form = ItemForm(posted(request), viewer, item)
    intro = "This changes this one only, not the catalogue."
    dialog = Dialog(f"Edit {item}", form, intro=intro, template="gear/form.html")
    return act(
        request, viewer, dialog, lambda actor: items.edit_item(actor, item, form.values, form.seen_version)
    )


@require_POST
def equip(request: HttpRequest, item_id: str, equipped: bool) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    return act(
        request, viewer, Dialog(item.name), lambda actor: items.edit_item(actor, item, {"equipped": equipped})
    )


def stow(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_held(request, item_id)
    form = StowForm(posted(request), _containers_for(item))
    return act(
        request,
        viewer,
        Dialog(f"Stow {item}", form),
        lambda actor: items.edit_item(actor, item, form.cleaned_data),
    )


def give(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    seen_with = request.GET.get("from")
    try:
        giving.check_still_with(viewer, item, seen_with)
    except Conflict as moved:
        return already_done(request) or show(
            request, viewer, Dialog(f"Give {item}"), 409, problem=moved.detail
        )
    viewer.require_control(item.holder)
    form = GiveForm(posted(request), viewer, item)
    return act(
        request,
        viewer,
        Dialog(f"Give {item.title}", form, "Give", shows=_whose_and_how_many(item)),
        lambda actor: giving.give_item(actor, item, **form.cleaned_data, seen_with=seen_with),
    )


@require_POST
def use(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    return act(request, viewer, Dialog(f"Use {item}"), lambda actor: using.use_item(actor, item))


def spend(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_held(request, item_id)
    form = SpendForm(posted(request))
    dialog = Dialog(f"Spend from {item}", form, "Spend")
    return act(
        request, viewer, dialog, lambda actor: using.spend_from(actor, item, form.cleaned_data["amount"])
    )


@require_POST
def reload(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    rounds = request.POST.get("ammunition") or None
    return act(
        request, viewer, Dialog(f"Reload {item}"), lambda actor: using.reload_item(actor, item, rounds)
    )


def count(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_held(request, item_id)
    form = AmountForm(posted(request))
    dialog = Dialog(
        item.name, form, template="characters/amount.html", context={"up": "Add", "down": "Take off"}
    )
    return act(request, viewer, dialog, lambda actor: items.count_item(actor, item, form.signed_amount))


@require_POST
def discard(request: HttpRequest, item_id: str) -> HttpResponse:
    viewer, item = find_item(request, item_id)
    # The item's own page is about to be gone.
    on_its_page = request.headers.get("HX-Current-URL", "").endswith(item.get_absolute_url())
    return act(
        request,
        viewer,
        Dialog(f"Discard {item}", shows=_whose_and_how_many(item)),
        lambda actor: items.discard_item(actor, item, with_mods="with_mods" in request.POST),
        then=lambda entry: item.holder.get_absolute_url() if on_its_page else "",
    )


def _add_one_off(request: HttpRequest, viewer: Viewer, holder: Holder) -> HttpResponse:
    form = ItemForm(posted(request), viewer)
    dialog = Dialog(
        "A one-off item", form, "Add", "For something that is not in the armoury.", "gear/form.html"
    )
    return act(
        request, viewer, dialog, lambda actor: items.add_item(actor, holder, form.values, separately=True)
    )


def _whose_and_how_many(item: Item) -> str:
    """Giving and discarding take the whole stack, so it must still be the one that they saw."""
    return item.title if item.quantity == 1 else f"{item.title} ×{item.quantity}"


def _containers_for(item: Item) -> list[Item]:
    held = list(Item.objects.filter(**holding(item.holder)))
    inside = with_contents(item, held)
    return [each for each in held if each.kind == Kind.CONTAINER and each not in inside]


def _menu_context(viewer: Viewer, item: Item) -> dict[str, Any]:
    companions = viewer.regulars().filter(side_id=item.holder_side_id, status=Status.ACTIVE)
    sheet = dossier(viewer.rules, item.character).sheet if item.character else None
    gear = (sheet and sheet.item(item.id)) or item.standing(viewer.rules)
    row = GearRow.of(viewer, gear, carried=bool(item.character_id))
    return {
        "title": item.name,
        "row": row,
        "item": item,
        "showed": fingerprint(_whose_and_how_many(item)),
        "qualities": explain_gear(viewer.rules.lexicon, row.gear),
        "controls": viewer.controls(item.holder),
        "fits": fits(viewer, item),
        "kinds": ammunition.kinds(viewer.rules, sheet, gear) if sheet else [],
        "containers": [each for each in _containers_for(item) if each.id != item.container_id],
        "companions": companions.exclude(id=item.character_id)[:NEAREST],
        "can_stash": isinstance(item.holder, Character),
    }
