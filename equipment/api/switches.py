from rest_framework import serializers

from campaign.api.serializers import Output


class Switches(Output):
    """A side's circumstances after a game."""

    fault_tests = serializers.BooleanField(required=False, help_text="Fault tests apply.")
    recharge = serializers.BooleanField(required=False, help_text="Recharging facilities are at hand.")
    power_source = serializers.BooleanField(required=False, help_text="A makeshift power source is at hand.")
    tools_at_hand = serializers.BooleanField(required=False, help_text="Repairs need no toolkit.")
    time_for_repairs = serializers.BooleanField(required=False)
