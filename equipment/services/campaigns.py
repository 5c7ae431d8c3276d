"""A new campaign, with its game's starting catalogue."""

from django.db import transaction

from campaign.models import User
from campaign.services.campaigns import found_campaign
from campaign.services.edits import Values
from campaign.viewer import Viewer
from equipment.models import CatalogueEntry
from equipment.upgrade.offers import offers
from equipment.upgrade.shipped import OUR_FIGURES as OUR_FIGURES
from equipment.upgrade.shipped import starting_entries


@transaction.atomic
def create_campaign(gm: User | None, values: Values) -> Viewer:
    viewer = found_campaign(gm, values)
    campaign, starting = viewer.campaign, starting_entries(viewer.rules)
    for entry in starting.values():
        entry.campaign = campaign
    CatalogueEntry.objects.bulk_create(starting.values())
    campaign.stocked_with, campaign.offers_seen = sorted(starting), sorted(offers(type(viewer.rules)))
    campaign.save(update_fields=["stocked_with", "offers_seen"])
    return viewer
