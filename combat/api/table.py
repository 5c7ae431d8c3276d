from django.db.models import QuerySet
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.entries import EntrySerializer
from campaign.api.fields import Id
from campaign.api.filters import Filters
from campaign.api.serializers import Output
from campaign.api.views import Endpoint
from campaign.log import entries_for, tell
from campaign.models import Member, Role
from campaign.viewer import Viewer
from combat.api.actions import PromptSerializer
from combat.api.encounters import EncounterSerializer
from combat.stage import encounter_stage
from combat.viewer import RECENT, find_encounter, prompts_for


def _players(viewer: Viewer) -> QuerySet[Member]:
    viewer.require_gm("preview a player's view")
    return viewer.campaign.members.filter(role=Role.PLAYER)


class TableFilters(Filters):
    member = Id(_players, required=False, help_text="GM only. A player's membership, to see what they see.")


class TableSerializer(Output):
    encounter = EncounterSerializer(allow_null=True, help_text="Null until it starts.")
    prompts = PromptSerializer(many=True)
    log = EntrySerializer(many=True, help_text="The latest few entries, newest first.")


class TableView(Endpoint):
    """The fight as a shared screen may show it, whoever asks."""

    shows = TableSerializer
    filters = TableFilters

    def get(self, request: Request, pk: str) -> Response:
        viewer, encounter = find_encounter(request, pk)
        onlooker = Viewer(viewer.campaign, is_gm=False, member=self.query(viewer).get("member"))
        shown = {
            "encounter": encounter_stage(onlooker, encounter) if encounter.round else None,
            "prompts": prompts_for(onlooker),
            "log": tell(onlooker, entries_for(onlooker)[:RECENT]),
        }
        return self.show(onlooker, shown)
