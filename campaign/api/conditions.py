from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.fields import DiscreetId, Modifiers
from campaign.api.serializers import RowSerializer
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models import Condition
from campaign.services.conditions import GM_FIELDS, add_condition, end_condition
from campaign.viewer import Viewer, find_on_sheet, find_sheet


class ConditionSerializer(RowSerializer):
    gm_fields = GM_FIELDS
    modifiers = Modifiers(required=False)
    timer = DiscreetId(
        Viewer.characters,
        required=False,
        allow_null=True,
        help_text="Whose turn ends it. By default, their own.",
    )

    class Meta:
        model = Condition
        fields = [
            "version",
            "character",
            "name",
            "visible",
            "modifiers",
            "reminder",
            "until",
            "turns",
            "test_stat",
            "test_difficulty",
        ]
        read_only_fields = ["character"]


class ConditionList(ListEndpoint):
    """A character's conditions: any of the system's, or one of your own invention."""

    shows = ConditionSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        return self.page(viewer, character.conditions.all())

    def post(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        given = self.accept(viewer)
        entry = add_condition(given.actor, character, given.values)
        return self.created(*find_on_sheet(request, Condition, entry.result["id"]))


class ConditionDetail(Endpoint):
    """A condition. Deleting ends it."""

    shows = ConditionSerializer

    def get(self, request: Request, pk: str) -> Response:
        return self.show(*find_on_sheet(request, Condition, pk))

    def delete(self, request: Request, pk: str) -> Response:
        viewer, condition = find_on_sheet(request, Condition, pk)
        end_condition(Actor(viewer), condition)
        return self.deleted()
