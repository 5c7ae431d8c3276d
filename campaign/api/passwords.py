"""Changing your own password, and letting someone else choose a new one."""

from django.conf import settings
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import PermissionDenied
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.addresses import public_url
from campaign.api.accounts import UserSerializer
from campaign.api.limits import PasswordRate
from campaign.api.serializers import Output, Strict
from campaign.api.views import Endpoint
from campaign.models import User
from campaign.services.accounts import MAY_NOT_RESET, reset_path
from rules.errors import Invalid


class PasswordInput(Strict):
    old_password = serializers.CharField(trim_whitespace=False)
    new_password = serializers.CharField(trim_whitespace=False)

    def validate_old_password(self, password: str) -> str:
        if not self.context["request"].user.check_password(password):
            raise serializers.ValidationError("That is not your password.")
        return password

    def validate_new_password(self, password: str) -> str:
        validate_password(password, self.context["request"].user)
        return password


class Password(Endpoint):
    """Changes your password, and logs your other devices out. Tokens go on working."""

    shows = UserSerializer
    takes = PasswordInput
    throttle_classes = [PasswordRate]

    def post(self, request: Request) -> Response:
        self.user.set_password(self.body()["new_password"])
        self.user.save(update_fields=["password"])
        if not request.auth:
            update_session_auth_hash(request, self.user)
        return self.show(None, self.user)


class ResetLinkInput(Strict):
    user = serializers.CharField(help_text="Their name.")


class ResetLinkSerializer(Output):
    user = serializers.CharField()
    url = serializers.CharField(allow_null=True, help_text="The page to send them to. It works once.")
    minutes = serializers.IntegerField(help_text="How long it is good for.")


class ResetLink(Endpoint):
    """A link to choose a new password. For the admin, or a GM of every campaign that the user is in."""

    shows = ResetLinkSerializer
    takes = ResetLinkInput
    shown_once = ("url",)

    def post(self, request: Request) -> Response:
        owner = User.objects.named(self.body()["user"]).first()
        if not owner and self.user.is_admin:
            raise Invalid({"user": "Nobody has that name."})
        if not owner:
            # Only the admin may learn which names are taken.
            raise PermissionDenied(MAY_NOT_RESET)
        url = public_url(request, reset_path(self.user, owner))
        minutes = settings.PASSWORD_RESET_TIMEOUT // 60
        return self.show(None, {"user": owner.username, "url": url, "minutes": minutes})
