from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.reference import Texts
from campaign.api.serializers import Input
from campaign.api.systems import DeclaredFieldSerializer
from campaign.api.views import Endpoint, Verb
from campaign.viewer import find_campaign
from equipment.services.upgrade import dismiss_upgrade, update_starting_entries
from equipment.upgrade.offers import doubles_to_check, has_offers, rules_on_offer
from equipment.upgrade.starting import Restocking


class StartingEntrySerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()


class RevisionSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="entry.slug")
    name = serializers.CharField(source="entry.name")
    changes = Texts()


class OutdatedItemSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()


class RestockingSerializer(serializers.Serializer[Any]):
    updated = RevisionSerializer(many=True)
    added = StartingEntrySerializer(many=True)
    kept = StartingEntrySerializer(many=True, help_text="Edited or retired, and so left alone.")
    copies = OutdatedItemSerializer(many=True, help_text="Unedited items that can be updated too.")


class DoubleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="row.id")
    kind = serializers.ChoiceField(["talent", "item", "entry"])
    title = serializers.CharField()
    qualities = Texts()
    modifiers = Texts()


class UpgradeSerializer(serializers.Serializer[Any]):
    pending = serializers.BooleanField(help_text="Whether the GM's notice is still up.")
    settings = DeclaredFieldSerializer(many=True, help_text="New rules that are off, and not yet offered.")
    catalogue = RestockingSerializer(help_text="What `catalogue/update/` would do.")
    doubles = DoubleSerializer(many=True, help_text="Modifiers that a quality may now count a second time.")


class Upgrade(Endpoint):
    """For a GM: what is new since the campaign began."""

    shows = UpgradeSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        viewer.require_gm("see what is new")
        campaign, rules = viewer.campaign, viewer.rules
        news = {
            "pending": has_offers(campaign, rules),
            "settings": rules_on_offer(campaign, rules),
            "catalogue": Restocking(campaign, rules),
            "doubles": doubles_to_check(campaign, rules),
        }
        return self.show(viewer, news)


class DismissUpgradeInput(Input):
    turn_on = Texts(required=False, max_length=100, help_text="The keys of new rules to take up.")


class DismissUpgrade(Verb):
    """Puts the notice away. The settings and the update of the catalogue can still be had afterwards."""

    takes = DismissUpgradeInput
    gm_only = True

    def post(self, request: Request, pk: str) -> Response:
        return self.perform(find_campaign(request, pk), dismiss_upgrade)


class UpdateCatalogueInput(Input):
    copies = serializers.BooleanField(
        required=False, help_text="Update the items that nobody has edited too."
    )


class UpdateCatalogue(Verb):
    """Updates the starting entries that were never edited, and adds new ones. `upgrade/` has a preview."""

    takes = UpdateCatalogueInput
    gm_only = True

    def post(self, request: Request, pk: str) -> Response:
        return self.perform(find_campaign(request, pk), update_starting_entries)
