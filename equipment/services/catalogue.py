"""A campaign's own catalogue."""

from collections.abc import Container
from itertools import count
from typing import Any

from django.utils.text import slugify

from campaign.journal import Change, service
from campaign.models.base import NAME_LENGTH
from campaign.services.edits import Values, checked, edit
from equipment.models import CatalogueEntry
from equipment.models.items import MAX_ENTRIES as MAX_ENTRIES
from equipment.services.figures import clean_figures, name_unheeded
from rules.audience import GM_ONLY
from rules.errors import Invalid


@service("catalogue.add")
def add_entry(change: Change, values: Values) -> None:
    change.viewer.require_gm("add to the catalogue")
    slugs = set(change.campaign.catalogue.values_list("slug", flat=True))
    check_entry_count(len(slugs) + 1)
    clean = clean_entry(change, values)
    clean["slug"] = clean.get("slug") or free_slug(clean.get("name", ""), slugs)
    clean["profile"] = change.rules.profile.merge({}, clean.get("profile", {}), "profile")
    entry = change.create(CatalogueEntry(campaign=change.campaign, **clean))
    change.tell(f"{entry} is added to the catalogue.", GM_ONLY, entry)
    name_unheeded(change, entry)
    change.result = {"id": entry.id}


@service("catalogue.edit")
def edit_entry(change: Change, entry: CatalogueEntry, values: Values, version: int | None = None) -> None:
    change.viewer.require_gm("edit the catalogue")
    change.check_version(entry, version)
    if changed := edit(
        change, entry, clean_entry(change, values, entry), declared={"profile": change.rules.profile}
    ):
        news = (
            "is edited" if changed != {"retired"} else "is retired" if entry.retired else "is on offer again"
        )
        change.tell(f"The catalogue’s {entry} {news}.", GM_ONLY, entry)
    if "traits" in changed:
        name_unheeded(change, entry)


@service("catalogue.delete")
def delete_entry(change: Change, entry: CatalogueEntry) -> None:
    change.viewer.require_gm("delete from the catalogue")
    change.delete(entry)
    change.tell(f"{entry} is deleted from the catalogue.", GM_ONLY, entry)


def check_entry_count(entries: int) -> None:
    CatalogueEntry.limit.check(entries)


def free_slug(name: str, taken: Container[str]) -> str:
    base = slugify(name, allow_unicode=True)[:NAME_LENGTH] or "item"
    return next(slug for n in count(1) if (slug := base if n == 1 else f"{base}-{n}") not in taken)


def clean_entry(change: Change, values: Values, entry: CatalogueEntry | None = None) -> dict[str, Any]:
    clean = clean_figures(change, values)
    if word := clean.get("availability"):
        clean["availability"] = checked("availability", lambda: change.rules.availability.clean(word))
    if (slug := clean.get("slug")) and change.campaign.catalogue.filter(slug=slug).exclude(
        id=entry and entry.id
    ):
        raise Invalid({"slug": "Another entry has that slug."})
    return clean
