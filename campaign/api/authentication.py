from datetime import timedelta

from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from campaign.api.limits import count_against
from campaign.models import Bot, Token, User
from campaign.rates import address_of

# Noting every use would make each read wait for SQLite's write lock.
LAST_USE_PRECISION = timedelta(minutes=5)


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User | Bot, Token | Bot] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        if not (token := _find(secret.strip())):
            # Good tokens are not held up, since one forgotten script would stop a whole table's.
            count_against("bad_tokens", address_of(request))
            raise AuthenticationFailed("That token is unknown, or has been revoked.")
        now = timezone.now()
        if not token.last_used_at or now - token.last_used_at > LAST_USE_PRECISION:
            type(token).objects.filter(id=token.id).update(last_used_at=now)
        return (token.user if isinstance(token, Token) else token), token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


def _find(secret: str) -> Token | Bot | None:
    rows = Bot.objects.all() if secret.startswith(Bot.PREFIX) else Token.objects.select_related("user")
    return rows.filter(digest=Token.digest_of(secret)).first()
