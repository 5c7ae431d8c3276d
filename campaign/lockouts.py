"""How django-axes names someone who keeps getting a password wrong."""

from axes.utils import reset
from django.http import HttpRequest

from campaign.models.accounts import User, fold


def attempted_name(request: HttpRequest, credentials: dict[str, str] | None) -> str:
    """Folded, or each way of capitalising a name would get its own attempts."""
    return fold((credentials or request.POST).get("username") or "")


def unlock(user: User) -> None:
    reset(username=user.folded_name)
