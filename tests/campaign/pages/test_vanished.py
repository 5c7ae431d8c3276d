"""A page that cannot be found says what happened, unless that is a secret."""

import pytest

from campaign.models import Campaign, Invitation, Member
from campaign.services.characters import delete_character, edit_character
from campaign.services.members import accept_invitation, invite, revoke_invitation
from campaign.undo import undo
from tests.visitor import Visitor, address


def invitation_of(table, **terms):
    return Invitation.objects.get(id=invite(table.actor(), **terms).result["id"])


def test_a_deleted_character_s_sheet_says_so_until_that_is_undone(table):
    kael, player = table.character(players=[table.player]), Visitor(table.player)
    deletion = delete_character(table.actor(), kael)

    gone = player.open("sheet", kael)
    assert gone.status == 404
    assert "That is no longer there. Kael is deleted" in gone.text

    undo(table.actor(), deletion)
    assert player.open("sheet", kael).status == 200


@pytest.mark.parametrize("deleted", [False, True])
def test_a_hidden_character_looks_like_one_who_never_was(table, deleted):
    kael, player = table.character(players=[table.player]), Visitor(table.player)
    edit_character(table.actor(), kael, {"hidden": True})
    if deleted:
        delete_character(table.actor(), kael)

    assert player.open("sheet", kael).text == player.open("sheet", "nobody").text


@pytest.mark.parametrize("who", ["rival", "outsider"])
def test_only_those_who_can_read_the_log_entry_are_told(table, who):
    kael, visitor = table.character(), Visitor(getattr(table, who))
    delete_character(table.actor(), kael)

    assert visitor.open("sheet", kael).text == visitor.open("sheet", "nobody").text


def test_an_invitation_s_page_says_who_used_it_up(table):
    former = table.campaign.former_players.create(name="Sam")
    theirs, a_gms = invitation_of(table, former_player=former), invitation_of(table, role="gm")
    accept_invitation(table.outsider, theirs.code)
    accept_invitation(table.rival, a_gms.code)

    gm = Visitor(table.gm)
    assert "has been used. outsider takes Sam’s place at the table." in gm.open("invitation", theirs).text
    assert "has been used. rival joins as a GM." in gm.open("invitation", a_gms).text


def test_an_invitation_s_page_says_that_it_was_revoked(table):
    revoke_invitation(table.actor(), invitation := invitation_of(table))

    assert "Revoked an invitation" in Visitor(table.gm).open("invitation", invitation).text


@pytest.mark.parametrize("form", ["change-password", "create-token"])
def test_the_address_of_an_account_form_leads_back_to_the_account(table, form):
    assert Visitor(table.player).visit(form).path == address("account")


def test_the_address_of_a_button_says_that_it_is_not_a_page(table):
    gm = Visitor(table.gm)

    for screen in (gm.visit("logout"), gm.visit("reset-link", table.player), gm.visit("hide", "anyone")):
        assert screen.status == 405
        assert "belongs to a button" in screen.text


def test_a_gm_is_told_why_they_cannot_reset_the_password_of_a_player_who_has_the_demo(table):
    gm = Visitor(table.gm)
    assert gm.visit("group", table.campaign).text.count("Reset password") == 3

    demo = Campaign.objects.create(name="Demo", system="inquisitor", is_demo=True)
    Member.objects.create(campaign=demo, user=table.player, role="gm")

    group = gm.visit("group", table.campaign).text
    assert (group.count("Reset password"), group.count("Only the admin can reset their password")) == (2, 1)
    assert "Only the admin" not in Visitor(table.rival).visit("group", table.campaign).text
