from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.filters import Filters
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models.base import NAME_LENGTH
from campaign.services.edits import checked
from campaign.viewer import find_campaign
from equipment.api.figures import FiguresSerializer
from equipment.models import CatalogueEntry
from equipment.models.items import FIGURES
from equipment.search import browse
from equipment.services.catalogue import add_entry, delete_entry, edit_entry
from equipment.viewer import catalogue_for, find_catalogue_entry
from rules.gear import Kind


class CatalogueEntrySerializer(FiguresSerializer):
    """What an item copies its figures from."""

    class Meta:
        model = CatalogueEntry
        fields = ["campaign", "slug", *FIGURES, "cost", "availability", "source", "retired"]
        read_only_fields = ["campaign"]
        extra_kwargs = {"slug": {"required": False, "help_text": "By default, made from the name."}}


class CatalogueFilters(Filters):
    search = serializers.CharField(
        max_length=NAME_LENGTH,
        required=False,
        allow_blank=True,
        help_text="Words in the name, slug or traits. Capitals and accents do not matter.",
    )
    kind = serializers.ChoiceField(list(Kind), required=False)
    availability = serializers.CharField(required=False, help_text="One of the system's `availability`.")
    retired = serializers.BooleanField(required=False)

    def validate_availability(self, word: str) -> str:
        return str(checked("availability", lambda: self.viewer.rules.availability.clean(word)))


class Catalogue(ListEndpoint):
    """The campaign's catalogue, by name. Only a GM sees retired entries."""

    shows = CatalogueEntrySerializer
    filters = CatalogueFilters
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        wanted = self.query(viewer)
        words = wanted.pop("search", "")
        return self.page(viewer, browse(catalogue_for(viewer).filter(**wanted), words))

    def post(self, request: Request, pk: str) -> Response:
        given = self.accept(find_campaign(request, pk))
        entry = add_entry(given.actor, given.values)
        return self.created(*find_catalogue_entry(request, entry.result["id"]))


class CatalogueEntryDetail(Endpoint):
    """A catalogue entry. Changing or deleting it leaves the items copied from it as they are."""

    shows = CatalogueEntrySerializer
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        return self.show(*find_catalogue_entry(request, pk))

    def patch(self, request: Request, pk: str) -> Response:
        viewer, entry = find_catalogue_entry(request, pk)
        given = self.accept(viewer)
        edit_entry(given.actor, entry, given.values, given.version)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> Response:
        viewer, entry = find_catalogue_entry(request, pk)
        delete_entry(Actor(viewer), entry)
        return self.deleted()
