"""The odds of an action or an answer, before its dice are rolled."""

from collections.abc import Mapping
from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.fields import Face
from campaign.api.schema import NeedSerializer
from campaign.api.serializers import MAX_FACES, Output
from campaign.api.views import Endpoint
from campaign.viewer import find_sheet
from combat.api.actions import AnswerInput
from combat.services import actions
from combat.stage import Stage, stage_around
from combat.trial import Trial, try_out
from combat.viewer import find_prompt
from rules.combat.actions import Action
from rules.dice import Dice


class TrialInput(AnswerInput):
    """Any other field is one of the action's own inputs."""

    dice = serializers.ListField(
        child=Face(), max_length=MAX_FACES, required=False, allow_null=True, help_text="Those rolled so far."
    )
    roll_rest = None  # type: ignore[assignment]


class ConsiderationSerializer(serializers.Serializer[Any]):
    label = serializers.CharField(source="term.label")  # type: ignore[assignment]
    amount = serializers.IntegerField(source="term.amount")
    unit = serializers.CharField(source="term.unit", help_text="`DN` if it changes that and not the pool.")
    offered = serializers.BooleanField(help_text="If so, `using` adds it. If not, `without` leaves it out.")
    applied = serializers.BooleanField()


class TrialSerializer(Output):
    needs = NeedSerializer(source="need", allow_null=True, help_text="The next roll, if there is one.")
    working = serializers.CharField()
    modifiers = ConsiderationSerializer(source="considerations", many=True)
    odds = serializers.DictField(
        source="chances", child=serializers.CharField(), help_text="Exact fractions such as `9/20`, by label."
    )
    reminders = serializers.SerializerMethodField(help_text="Qualities and talents that may bear on it.")

    def get_reminders(self, trial: Trial) -> list[str]:
        return [line.text for line in trial.reminders(self.viewer.hears)]


class OddsEndpoint(Endpoint):
    shows = TrialSerializer
    takes = TrialInput
    changes_nothing = True

    def weigh(
        self, stage: Stage, action: Action, character_id: str, carried: Mapping[str, Any] | None = None
    ) -> Response:
        body = self.body(stage.viewer)
        if override := body.get("override", False):
            stage.viewer.require_gm("override the rules")
        dice = Dice(body.get("dice") or ())
        trial = try_out(action, stage.glance(character_id, carried, dice, override=override), body["inputs"])
        if trial.refusal:
            raise trial.refusal
        dice.finish()
        return self.show(stage.viewer, trial)


class ActionOdds(OddsEndpoint):
    """The next roll that an action would need, and its odds. Nothing is rolled or changed."""

    def post(self, request: Request, pk: str, name: str) -> Response:
        viewer, character = find_sheet(request, pk)
        viewer.require_control(character)
        return self.weigh(stage_around(viewer, character), actions.find_action(viewer, name), character.id)


class AnswerOdds(OddsEndpoint):
    """The next roll that an answer would need, and its odds. Nothing is rolled or changed."""

    def post(self, request: Request, pk: str) -> Response:
        viewer, prompt = find_prompt(request, pk)
        actions.require_answerer(viewer, prompt)
        action = viewer.rules.fighting.actions[prompt.action]
        return self.weigh(actions.stage_of(viewer, prompt), action, prompt.character_id, prompt.carried)
