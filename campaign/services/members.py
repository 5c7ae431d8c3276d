"""Invitations and memberships. They grant access, so none of this is ever undone."""

from datetime import timedelta

from django.db import transaction
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from campaign.errors import Conflict
from campaign.guards import unwatched
from campaign.journal import Actor, Change, changing, service
from campaign.live import relay
from campaign.live.switchboard import Signal
from campaign.models import Character, Control, Entry, FormerPlayer, Invitation, Member, Role, Side, User
from campaign.models.campaigns import INVITATION_DAYS, role_in_words
from campaign.services.bots import dismiss
from campaign.services.campaigns import party_of
from campaign.services.characters import edit_character
from campaign.services.edits import one_of
from campaign.viewer import Viewer
from rules.audience import GM_ONLY
from rules.errors import Invalid

MAX_INVITATION_DAYS = 90


@service("invitation.create", undoable=False)
def invite(
    change: Change,
    role: str = Role.PLAYER,
    side: Side | None = None,
    days: int = INVITATION_DAYS,
    former_player: FormerPlayer | None = None,
) -> None:
    """Whoever accepts a former player's invitation takes over their side and characters."""
    change.viewer.require_gm("invite people")
    if former_player:
        if not change.campaign.former_players.filter(id=former_player.id).exists():
            raise Conflict(f"{former_player} is no longer being waited for.")
        side = side or change.campaign.sides.filter(id=former_player.side_id).first()
    if not 1 <= days <= MAX_INVITATION_DAYS:
        raise Invalid({"days": f"An invitation lasts from 1 to {MAX_INVITATION_DAYS} days."})
    invitation = Invitation.objects.create(
        campaign=change.campaign,
        role=one_of(Role, "role", role),
        side=_side_for(change, role, side),
        former_player=former_player,
        created_at=change.now(),
        expires_at=timezone.now() + timedelta(days=days),
    )
    change.tell(f"Made {invitation}.", GM_ONLY)
    change.result = {"id": invitation.id}


@service("invitation.revoke", undoable=False)
def revoke_invitation(change: Change, invitation: Invitation) -> None:
    change.viewer.require_gm("revoke an invitation")
    if change.campaign.invitations.filter(id=invitation.id).delete()[0]:
        change.tell(f"Revoked {invitation}.", GM_ONLY)
        change.mention(invitation.id, named=False)


def find_invitation(code: str) -> Invitation:
    """An expired or revoked invitation looks like one that never was."""
    invitation = get_object_or_404(Invitation.objects.select_related("campaign", "side"), code=code)
    if invitation.expired or invitation.campaign.deleted_at:
        raise Http404
    return invitation


def accept_invitation(user: User, code: str) -> Member:
    return Member.objects.get(id=join_campaign(user, code).result["id"])


def join_campaign(user: User, code: str) -> Entry:
    """Someone who is already a member keeps their side, and can only move up to GM."""
    campaign = find_invitation(code).campaign
    with changing(Actor(Viewer(campaign, is_gm=False)), "member.join", undoable=False) as change:
        invitation = find_invitation(code)
        member, joined = Member.objects.get_or_create(
            campaign=campaign, user=user, defaults={"side": invitation.side, "created_at": change.now()}
        )
        promoted = invitation.role == Role.GM and member.role != Role.GM
        if promoted or invitation.former_player:
            change.mention(invitation.id, named=False)
        if promoted:
            member.role, member.side = Role.GM, None
            member.save()
            invitation.delete()
        if invitation.former_player:
            _take_over(change, member, invitation.former_player)
        change.entry.user, change.entry.user_name = user, user.username
        if invitation.former_player:
            change.tell(f"{user} takes {invitation.former_player}’s place at the table.")
        elif joined or promoted:
            change.tell(f"{user} joins as a {role_in_words(member.role)}.")
        change.result = {"id": member.id, "campaign": campaign.id}
    return change.entry


def _take_over(change: Change, member: Member, former: FormerPlayer) -> None:
    theirs = change.campaign.characters.filter(id__in=former.character_ids).exclude(controls__member=member)
    change.create_all([Control(character=character, member=member) for character in theirs])
    former.delete()


@service("member.forget", undoable=False)
def forget_former_player(change: Change, former: FormerPlayer) -> None:
    change.viewer.require_gm("stop waiting for a player")
    if change.campaign.former_players.filter(id=former.id).delete()[0]:
        change.tell(f"{former} is not coming back.", GM_ONLY)


@transaction.atomic
def edit_member(
    actor: Actor,
    /,
    member: Member,
    role: str | None = None,
    side: Side | None = None,
    *,
    with_characters: bool = False,
) -> Entry:
    """Each character's move is an entry of its own, since that can be undone and a member's cannot."""
    entries = [_seat(actor, member, role, side)]
    seated = Member.objects.select_related("side").get(id=member.id)
    if with_characters and seated.side:
        entries += [edit_character(actor, each, {"side": seated.side}) for each in played_by(seated)]
    return next((entry for entry in entries if entry.written), entries[0])


def played_by(member: Member) -> list[Character]:
    """Not the enemies that they were lent for one encounter."""
    return list(Character.objects.filter(controls__member=member, throwaway=False))


@service("member.edit", undoable=False)
def _seat(change: Change, member: Member, role: str | None, side: Side | None) -> None:
    change.viewer.require_gm("change a member's role or side")
    member = _still_here(change, member)
    role = one_of(Role, "role", role or member.role)
    side = _side_for(change, role, side or member.side)
    if (role, side) == (member.role, member.side):
        return
    if role != Role.GM:
        _check_another_gm_remains(change, member)
        dismiss(member.bots.all())
    member.role, member.side = role, side
    member.save()
    relay.send(Signal.CHANGED, [member.id])
    change.tell(
        f"{member} now plays for {side}." if side else f"{member} is now a GM.",
        side.audience if side else GM_ONLY,
    )


@service("member.remove", undoable=False)
def remove_member(change: Change, member: Member) -> None:
    if member != change.viewer.member:
        change.viewer.require_gm("remove a member")
    member = _still_here(change, member)
    _check_another_gm_remains(change, member)
    news = "leaves" if member == change.viewer.member else "is removed from"
    change.tell(f"{member} {news} the campaign.")
    relay.send(Signal.HANG_UP, [member.id])
    dismiss(member.bots.all())
    # Whom they played goes with them, for good.
    with unwatched():
        member.delete()


def _side_for(change: Change, role: str, side: Side | None) -> Side | None:
    return None if role == Role.GM else side or party_of(change.campaign)


def _still_here(change: Change, member: Member) -> Member:
    """Also makes sure that the GM who asks was not removed while waiting for the lock."""
    members = {each.id: each for each in change.campaign.members.select_related("user", "side")}
    asking = change.viewer.member
    if member.id not in members or (asking and asking.id not in members):
        raise Conflict("That member has already left.")
    return members[member.id]


def _check_another_gm_remains(change: Change, member: Member) -> None:
    if (
        member.role == Role.GM
        and not change.campaign.members.filter(role=Role.GM).exclude(id=member.id).exists()
    ):
        raise Conflict("A campaign needs a GM. Make someone else one first.")
