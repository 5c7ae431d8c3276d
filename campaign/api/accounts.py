from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Output, Strict
from campaign.api.views import Endpoint, ListEndpoint
from campaign.listing import by_name
from campaign.models import Bot, Token, User
from campaign.models.base import NAME_LENGTH


class UserSerializer(Output):
    name = serializers.CharField(source="username")
    is_admin = serializers.BooleanField()


class CallerSerializer(Output):
    name = serializers.CharField()
    is_admin = serializers.BooleanField()
    is_bot = serializers.BooleanField()
    read_only = serializers.BooleanField()  # type: ignore[assignment]
    campaign = serializers.CharField(allow_null=True, help_text="The one that a bot is limited to.")


class TokenSerializer(Strict):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH)
    read_only = serializers.BooleanField(default=False)  # type: ignore[assignment]
    created_at = serializers.DateTimeField(read_only=True)
    last_used_at = serializers.DateTimeField(read_only=True, allow_null=True)
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Shown once, when it is made.")


class Me(Endpoint):
    """Who is asking."""

    shows = CallerSerializer

    def get(self, request: Request) -> Response:
        token = request.auth
        bot = token if isinstance(token, Bot) else None
        shown = {
            "name": bot.name if bot else self.user.username,
            "is_admin": not bot and self.user.is_admin,
            "is_bot": bool(bot),
            "read_only": isinstance(token, Token | Bot) and token.read_only,
            "campaign": bot.maker.campaign_id if bot else None,
        }
        return self.show(None, shown)


class UserList(ListEndpoint):
    """Everyone with an account here. Only the admin sees them."""

    shows = UserSerializer

    def get(self, request: Request) -> Response:
        if not self.user.is_admin:
            raise PermissionDenied("Only the admin can see every account.")
        return self.page(None, by_name(User.objects.all(), User.objects.values_list("id", "username")))


class TokenList(ListEndpoint):
    """Your own API tokens."""

    shows = TokenSerializer
    shown_once = ("secret",)

    def get(self, request: Request) -> Response:
        return self.page(None, self.user.tokens.all())

    def post(self, request: Request) -> Response:
        token, secret = Token.issue(self.user, **self.body())
        [shown] = self.render(None, [token])
        return Response(shown | {"secret": secret}, status.HTTP_201_CREATED)


class TokenDetail(Endpoint):
    """Revokes one of your own tokens."""

    shows = TokenSerializer

    def delete(self, request: Request, pk: str) -> Response:
        get_object_or_404(self.user.tokens, id=pk).delete()
        return self.deleted()
