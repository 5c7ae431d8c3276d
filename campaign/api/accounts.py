from django.shortcuts import get_object_or_404
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.serializers import Output, Strict
from campaign.api.views import Endpoint, ListEndpoint
from campaign.models import Token
from campaign.models.base import NAME_LENGTH


class UserSerializer(Output):
    name = serializers.CharField(source="username")
    is_admin = serializers.BooleanField()


class TokenSerializer(Strict):
    id = serializers.CharField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH)
    created_at = serializers.DateTimeField(read_only=True)
    last_used_at = serializers.DateTimeField(read_only=True, allow_null=True)
    secret = serializers.CharField(read_only=True, allow_null=True, help_text="Shown once, when it is made.")


class Me(Endpoint):
    """Who is asking."""

    shows = UserSerializer

    def get(self, request: Request) -> Response:
        return self.show(None, self.user)


class TokenList(ListEndpoint):
    """Your own API tokens."""

    shows = TokenSerializer
    shown_once = ("secret",)

    def get(self, request: Request) -> Response:
        return self.page(None, self.user.tokens.all())

    def post(self, request: Request) -> Response:
        token, secret = Token.issue(self.user, self.body()["name"])
        [shown] = self.render(None, [token])
        return Response(shown | {"secret": secret}, status.HTTP_201_CREATED)


class TokenDetail(Endpoint):
    """Revokes one of your own tokens."""

    shows = TokenSerializer

    def delete(self, request: Request, pk: str) -> Response:
        get_object_or_404(self.user.tokens, id=pk).delete()
        return self.deleted()
