from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.declared import Declared
from campaign.api.fields import Modifiers
from campaign.api.serializers import VersionedSerializer
from campaign.api.views import Endpoint, ListEndpoint
from campaign.journal import Actor
from campaign.models import Talent
from campaign.services.talents import GM_FIELDS, add_talent, edit_talent, remove_talent
from campaign.viewer import find_on_sheet, find_sheet
from rules.qualities.explanations import explain_talent
from rules.qualities.reminders import is_automated, unheeded_talent


class TalentSerializer(VersionedSerializer):
    gm_fields = GM_FIELDS
    modifiers = Modifiers(required=False)
    power = serializers.CharField(
        required=False, write_only=True, help_text="When adding: one of the system's `ready_powers`."
    )
    profile = Declared("power_profile", required=False, help_text="For a power: the game's, merged by key.")
    automated = serializers.SerializerMethodField(help_text="False for a reminder, left to the table.")
    explanation = serializers.SerializerMethodField(help_text="What it does, if the game knows its name.")
    warnings = serializers.SerializerMethodField(help_text="Says if it is unknown, or lacks its rating.")

    class Meta:
        model = Talent
        fields = ["character", "name", "kind", "modifiers", "reminder"]
        read_only_fields = ["character"]
        extra_kwargs = {"name": {"required": False, "help_text": "As people write it: `Daemonic (2)`."}}

    def get_automated(self, talent: Talent) -> bool:
        return is_automated(self.viewer.rules.lexicon, talent.frozen(self.viewer.rules))

    def get_explanation(self, talent: Talent) -> str:
        return explain_talent(self.viewer.rules.lexicon, talent.frozen(self.viewer.rules)).text

    def get_warnings(self, talent: Talent) -> list[str]:
        return unheeded_talent(self.viewer.rules.lexicon, talent.frozen(self.viewer.rules))


class TalentList(ListEndpoint):
    """A character's talents, traits and powers."""

    shows = TalentSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        return self.page(viewer, character.talents.all())

    def post(self, request: Request, pk: str) -> Response:
        viewer, character = find_sheet(request, pk)
        given = self.accept(viewer)
        entry = add_talent(given.actor, character, given.values)
        return self.created(*find_on_sheet(request, Talent, entry.result["id"]))


class TalentDetail(Endpoint):
    """A talent, trait or power."""

    shows = TalentSerializer

    def get(self, request: Request, pk: str) -> Response:
        return self.show(*find_on_sheet(request, Talent, pk))

    def patch(self, request: Request, pk: str) -> Response:
        viewer, talent = find_on_sheet(request, Talent, pk)
        given = self.accept(viewer)
        edit_talent(given.actor, talent, given.values, given.version)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> Response:
        viewer, talent = find_on_sheet(request, Talent, pk)
        remove_talent(Actor(viewer), talent)
        return self.deleted()
