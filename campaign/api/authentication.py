from datetime import timedelta

from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from campaign.models import Token, User

# Noting every use would make each read wait for SQLite's write lock.
LAST_USE_PRECISION = timedelta(minutes=5)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = Token.objects.select_related("user").filter(digest=Token.digest_of(secret.strip())).first()
        if not token:
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        now = timezone.now()
        if not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION:
            Token.objects.filter(id=token.id).update(last_used_at=now)
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
