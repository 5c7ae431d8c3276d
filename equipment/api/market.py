from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Input, RollInput
from campaign.api.views import Verb
from campaign.viewer import find_character
from equipment.models.items import MAX_COST, MAX_QUANTITY
from equipment.services.market import buy, requisition
from rules.modifiers import MAX_AMOUNT


class OrderInput(Input):
    catalogue = serializers.CharField(help_text="The entry's slug.")
    quantity = serializers.IntegerField(min_value=1, max_value=MAX_QUANTITY, default=1)


class BuyInput(OrderInput):
    price = serializers.IntegerField(
        min_value=0, max_value=MAX_COST, required=False, help_text="For each. By default, the listed cost."
    )


class RequisitionInput(OrderInput, RollInput):
    modifier = serializers.IntegerField(min_value=-MAX_AMOUNT, max_value=MAX_AMOUNT, default=0)


class Buy(Verb):
    """Pays for gear, in a game that has money. `result` has the item's `id`, and what was `paid`."""

    takes = BuyInput

    def post(self, request: Request, pk: str) -> Response:
        viewer, character = find_character(request, pk)
        return self.perform(viewer, buy, character)


class Requisition(Verb):
    """Tests for gear, in a game that has requisition. `result` has `success`, and the item's `id`."""

    takes = RequisitionInput

    def post(self, request: Request, pk: str) -> Response:
        viewer, character = find_character(request, pk)
        return self.perform(viewer, requisition, character)
