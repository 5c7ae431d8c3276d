import pytest

from tests.cast import Table
from tests.visitor import Visitor, nothing_changes


def test_an_invitation_ends_at_its_qr_code_and_can_be_revoked(table):
    gm = Visitor(table.gm)

    shown = gm.open("invite", table.campaign).save(side=table.rivals.id, days="3 days").onward()

    invitation = table.campaign.invitations.get(side=table.rivals)
    assert f"/join/{invitation.code}/" in shown.html
    gm.press("revoke-invitation", invitation)
    assert not table.campaign.invitations.exists()


@pytest.mark.parametrize("days", ["0", "91", "9" * 30, "soon"])
def test_an_invitation_lasts_from_1_to_90_days(table, days):
    with nothing_changes():
        assert set(Visitor(table.gm).open("invite", table.campaign).submit(days=days).errors) == {"days"}


def test_a_player_is_moved_to_another_side_but_not_to_another_campaigns(table):
    elsewhere = Table.lay().rivals
    form = Visitor(table.gm).open("edit-member", table.member(table.player))

    with nothing_changes():
        form.save()
        assert set(form.submit(side=elsewhere.id).errors) == {"side"}
    form.save(side=table.rivals.id)

    assert table.member(table.player).side == table.rivals


def test_a_player_who_leaves_is_sent_home(table):
    home = Visitor(table.player).open("remove-member", table.member(table.player)).save().onward()

    assert home.path == "/"
    assert table.campaign.name not in home.text


def test_the_only_gm_cannot_leave(table):
    with nothing_changes():
        answer = Visitor(table.gm).press("remove-member", table.member(table.gm))

    assert "A campaign needs a GM" in answer.text
