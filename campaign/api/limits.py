"""What a token may do, and how often anyone may ask."""

from django.core.exceptions import PermissionDenied
from rest_framework.exceptions import Throttled
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from campaign.models import Bot
from campaign.models.accounts import Credential
from campaign.rates import address_of, seconds_to_wait


class WithinScope(BasePermission):
    """Refuses before anything is looked up or checked, so a refusal says nothing about the campaign."""

    def has_permission(self, request: Request, view: object) -> bool:
        token = request.auth
        if not isinstance(token, Credential):
            return True
        if token.read_only and getattr(view, "grants_access", False):
            raise PermissionDenied("A read-only token cannot see what would let someone in.")
        if request.method in SAFE_METHODS:
            return True
        if isinstance(token, Bot) and not getattr(view, "open_to_bots", False):
            raise PermissionDenied("A bot can only read, and add remarks to the log.")
        if token.read_only and not getattr(view, "changes_nothing", False):
            raise PermissionDenied("This token is read-only.")
        return True


class RequestRate(BaseThrottle):
    """Each token has its own allowance, so a runaway script does not shut its owner out."""

    def allow_request(self, request: Request, view: object) -> bool:
        caller = request.auth or request.user
        count_against("requests", caller.pk or address_of(request))
        return True


class PasswordRate(BaseThrottle):
    def allow_request(self, request: Request, view: object) -> bool:
        count_against("passwords", str(request.user.pk))
        return True


def count_against(kind: str, who: str) -> None:
    if wait := seconds_to_wait(kind, who):
        raise Throttled(wait, f"Too many {kind.replace('_', ' ')} this minute.")
