"""A new campaign, with its game's starting catalogue."""

from typing import Any

from django.db import transaction

from campaign.models import Campaign, User
from campaign.services.campaigns import found_campaign
from campaign.services.edits import Values
from campaign.viewer import Viewer
from equipment.models import CatalogueEntry
from rules.modifiers import clean_modifiers

OUR_FIGURES = "Quartermaster’s own figures"


@transaction.atomic
def create_campaign(gm: User | None, values: Values) -> Viewer:
    viewer = found_campaign(gm, values)
    starting = viewer.rules.data("catalogue")
    CatalogueEntry.objects.bulk_create(
        _entry(viewer.campaign, slug, figures) for slug, figures in starting.items()
    )
    return viewer


def _entry(campaign: Campaign, slug: str, figures: dict[str, Any]) -> CatalogueEntry:
    entry = CatalogueEntry(campaign=campaign, slug=slug, **{"source": OUR_FIGURES, **figures})
    if entry.modifiers:
        entry.modifiers = clean_modifiers(entry.modifiers, campaign.rules.modifier_targets)
    return entry
