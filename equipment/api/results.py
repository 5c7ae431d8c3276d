"""What has been entered in an open wizard, and changing it."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Input, Output, RollInput
from campaign.api.views import ListEndpoint, Verb
from campaign.journal import Topic
from campaign.models import Game
from campaign.viewer import find
from equipment.results import earlier_rolls, find_result, findings_for
from equipment.services.results import correct_result, let_result_stand, take_back_result
from equipment.settling.findings import Finding


class ResultSerializer(Output):
    id = serializers.SerializerMethodField(help_text="Null for one that can only be undone, in the log.")
    version = serializers.IntegerField(source="row.version")
    topic = serializers.ChoiceField(list(Topic))
    item = serializers.CharField(source="row.item_id", allow_null=True)
    by = serializers.CharField(source="by.id", allow_null=True)
    text = serializers.CharField()
    stands = serializers.BooleanField()
    set_aside_because = serializers.CharField(help_text="Empty while it stands.")
    can_change = serializers.SerializerMethodField()

    def get_id(self, finding: Finding) -> str | None:
        return finding.id or None

    def get_can_change(self, finding: Finding) -> bool:
        return finding.may_change(self.viewer)


class Results(ListEndpoint):
    """Its verdicts, tests, supplies and repairs while it is in maintenance, with those set aside first."""

    shows = ResultSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, game = find(request, Game, pk)
        return self.page(viewer, findings_for(viewer, game))


class EarlierRollSerializer(Output):
    item = serializers.CharField(source="item_id")
    text = serializers.CharField()
    user = serializers.CharField(help_text="Who entered it.")
    fate = serializers.ChoiceField(["undone", "corrected", "taken back"])


class EarlierRolls(ListEndpoint):
    """The fault tests and repairs after it that were undone, corrected or taken back. For a GM."""

    shows = EarlierRollSerializer

    def get(self, request: Request, pk: str) -> Response:
        viewer, game = find(request, Game, pk)
        viewer.require_gm("see which rolls were withdrawn")
        return self.page(viewer, earlier_rolls(viewer, game))


class ResultInput(Input):
    version = serializers.IntegerField(required=False, help_text="Refuses if it has changed since.")


class CorrectionInput(RollInput, ResultInput):
    pass


class ResultVerb(Verb):
    takes = ResultInput

    def change(self, request: Request, pk: str, service: Any) -> Response:
        viewer, row, _ = find_result(request, pk)
        given = self.accept(viewer)
        return self.told(viewer, service(given.actor, row, given.version))


class CorrectResult(ResultVerb):
    """Replaces the dice of a test or repair. `dice` must have them all: the server never rolls again."""

    takes = CorrectionInput

    def post(self, request: Request, pk: str) -> Response:
        return self.change(request, pk, correct_result)


class TakeBackResult(ResultVerb):
    """Removes it. A test is pending again, an attempt is free again, and a jam awaits a verdict again."""

    def post(self, request: Request, pk: str) -> Response:
        return self.change(request, pk, take_back_result)


class LetResultStand(ResultVerb):
    """Overrules whatever has set it aside."""

    gm_only = True

    def post(self, request: Request, pk: str) -> Response:
        return self.change(request, pk, let_result_stand)
