"""Accounts: the first one, those made by invitation, and who may reset whose password."""

from datetime import timedelta

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.auth.tokens import default_token_generator
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode

from campaign.errors import Conflict
from campaign.models import Campaign, Member, Role, User
from campaign.services.members import accept_invitation
from rules.errors import Invalid

SETUP_CODE_LENGTH = 20
SECOND_TAP_WITHIN = timedelta(minutes=5)
MAY_NOT_RESET = "Only the admin, or a GM of every campaign that they are in, can do that."


def create_account(username: str, password: str | None = None, *, is_admin: bool = False) -> User:
    """Without a password, it can only use API tokens."""
    try:
        User._meta.get_field("username").clean(User.normalize_username(username), None)
        with transaction.atomic():
            user = User.objects.create_user(username, password, is_admin=is_admin)
    except ValidationError as error:
        raise Invalid({"username": " ".join(error.messages)}) from None
    except IntegrityError:
        raise Invalid({"username": "Someone already has that name."}) from None
    if is_admin or User.objects.count() == 1:
        _hand_over_demos(user)
    return user


def needs_setup() -> bool:
    return not User.objects.filter(is_admin=True).exists()


def anyone_can_log_in() -> bool:
    return User.objects.exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exists()


def setup_code() -> str:
    """Only someone who can read the server's output or its secret key knows this."""
    return salted_hmac("quartermaster.setup", "", algorithm="sha256").hexdigest()[:SETUP_CODE_LENGTH]


@transaction.atomic
def set_up(code: str, username: str, password: str) -> User:
    if not constant_time_compare(code, setup_code()):
        raise Invalid({"code": "That is not this installation’s set-up code."})
    # There may be no user to lock yet, so rivals queue on the row that describes the users' table.
    ContentType.objects.select_for_update().get_or_create(app_label="campaign", model="user")
    if not needs_setup():
        raise Conflict("Someone has already set this installation up.")
    return create_account(username, password, is_admin=True)


@transaction.atomic
def sign_up(code: str, username: str, password: str) -> Member:
    """If the invitation has just been used up or revoked, no account is left behind."""
    user = create_account(username, password)
    return accept_invitation(user, code)


def just_signed_up(username: str) -> bool:
    """Whether a form with this very name could be a second tap of the one that made the account."""
    return User.objects.filter(username=username, created_at__gt=timezone.now() - SECOND_TAP_WITHIN).exists()


def may_reset(by: User, user: User) -> bool:
    """A reset hands over the account, so a GM must not gain any campaign by it."""
    if by.is_admin or user.is_admin:
        return by.is_admin
    theirs = set(user.memberships.values_list("campaign_id", flat=True))
    deleted = dict(by.memberships.filter(role=Role.GM).values_list("campaign_id", "campaign__deleted_at"))
    # A deleted campaign gives its GM no say over anyone, but could still be taken back with the account.
    return theirs <= deleted.keys() and not all(deleted[each] for each in theirs)


def why_not_reset(by: User, user: User) -> str:
    """For the place where the button would be. Empty if they may."""
    if may_reset(by, user):
        return ""
    if user.is_admin:
        return "They run this installation, so a GM cannot reset their password."
    return "Only the admin can reset their password: they have the demo, or a campaign that you do not run."


def reset_token(by: User, user: User) -> str:
    if not may_reset(by, user):
        raise PermissionDenied(MAY_NOT_RESET)
    return default_token_generator.make_token(user)


def reset_path(by: User, user: User) -> str:
    return reverse("reset", args=[urlsafe_base64_encode(user.id.encode()), reset_token(by, user)])


def _hand_over_demos(user: User) -> None:
    unclaimed = Campaign.objects.filter(is_demo=True, members=None)
    Member.objects.bulk_create(Member(campaign=campaign, user=user, role=Role.GM) for campaign in unclaimed)
