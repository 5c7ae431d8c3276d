import pytest
from django.http import Http404
from django.utils import timezone

from campaign.errors import Conflict
from campaign.models import Invitation, Role
from campaign.services.members import accept_invitation, edit_member, invite, remove_member, revoke_invitation
from tests.cast import Table
from tests.scenes import refused


def invitation(table, **terms):
    return Invitation.objects.get(id=invite(table.actor(), **terms).result["id"])


def test_an_invitation_seats_newcomers_on_its_side_and_moves_nobody(table):
    code = invitation(table, side=table.rivals).code

    assert accept_invitation(table.player, code).side == table.party
    assert accept_invitation(table.outsider, code).side == table.rivals


def test_a_gms_invitation_is_good_for_one_use(table):
    code = invitation(table, role=Role.GM).code

    assert accept_invitation(table.player, code).role == Role.GM
    with pytest.raises(Http404):
        accept_invitation(table.outsider, code)


def test_an_expired_or_revoked_invitation_looks_like_none(table):
    expired, revoked = invitation(table), invitation(table)
    Invitation.objects.filter(id=expired.id).update(expires_at=timezone.now())
    revoke_invitation(table.actor(), revoked)

    for each in (expired, revoked):
        with pytest.raises(Http404):
            accept_invitation(table.outsider, each.code)


def test_another_campaigns_invitation_cannot_be_revoked(table):
    theirs = invitation(Table.lay())

    revoke_invitation(table.actor(), theirs)

    assert Invitation.objects.get() == theirs


def test_the_last_gm_can_neither_leave_nor_step_down(table):
    gm = table.member(table.gm)

    with refused(Conflict, "needs a GM"):
        remove_member(table.actor(), gm)
    with refused(Conflict, "needs a GM"):
        edit_member(table.actor(), gm, Role.PLAYER)


def test_a_player_can_leave_and_their_character_stays(table):
    kael = table.character(players=[table.player])

    remove_member(table.actor(table.player), table.member(table.player))

    assert (table.campaign.characters.get(), kael.controls.count()) == (kael, 0)
