import pytest

from campaign.models import Invitation, Side
from campaign.services.campaigns import create_side
from campaign.services.members import edit_member, invite
from tests.campaign.api.client import Api
from tests.cast import Table, reloaded
from tests.scenes import log_of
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


class TestChangingSides:
    WARNING = "for Rivals, but Kael is with The party"

    @pytest.fixture
    def kael(self, table):
        return table.character(players=[table.player], notes="Owes the Radicals a favour")

    @pytest.fixture
    def form(self, table, kael):
        return Visitor(table.gm).open("edit-member", table.member(table.player))

    def warned(self, table, user):
        pages = (Visitor(user).visit(name, table.campaign) for name in ("group", "dashboard"))
        return [self.WARNING in page.text for page in pages]

    def test_their_characters_go_too_and_the_old_side_reads_no_more(self, table, kael, form):
        assert "Move Kael to that side too" in form.text

        form.save(side=table.rivals.id)

        assert reloaded(kael).side == table.rivals
        assert "favour" not in Visitor(table.companion).visit("sheet", kael).html
        assert self.warned(table, table.gm) == [False, False]

    def test_left_behind_the_gm_and_the_player_are_warned_until_it_is_put_right(self, table, kael, form):
        form.save(side=table.rivals.id, with_characters=[])

        assert reloaded(kael).side == table.party
        assert self.warned(table, table.gm) == self.warned(table, table.player) == [True, True]
        assert self.warned(table, table.companion) == [False, False]

        moved = Visitor(table.gm).open("edit-member", table.member(table.player)).save()
        assert "Kael moves to Rivals." in moved.text
        assert self.warned(table, table.gm) == [False, False]

    def test_the_api_moves_them_only_when_asked(self, table, kael):
        gm, seat = Api(table.gm), f"members/{table.member(table.player).id}/"

        gm.patch(seat, side=table.rivals.id)
        assert reloaded(kael).side == table.party
        gm.patch(seat, side=table.rivals.id, with_characters=True)
        assert reloaded(kael).side == table.rivals

    def test_a_form_left_open_does_not_move_them_back(self, table, kael, form):
        edit_member(table.actor(), table.member(table.player), side=table.rivals, with_characters=True)

        with nothing_changes():
            form.save()

    def test_an_invitation_to_another_side_says_what_it_does(self, table):
        code = Invitation.objects.get(id=invite(table.actor(), side=table.rivals).result["id"]).code

        assert "will not move you to another side" in Visitor(table.player).visit("join", code).text
        assert "will not move you" not in Visitor(table.rival).visit("join", code).text


def test_the_log_tells_leaving_from_being_removed(table):
    Visitor(table.gm).press("remove-member", table.member(table.rival))
    Visitor(table.player).press("remove-member", table.member(table.player))

    assert [told.summary for told in log_of(table)[:2]] == [
        "player leaves the campaign.",
        "rival is removed from the campaign.",
    ]


def test_removing_a_side_warns_that_its_invitations_will_not_come_back(table):
    side = Side.objects.get(id=create_side(table.actor(), "Radicals").result["id"])
    invite(table.actor(), side=side)

    with nothing_changes():
        warning = Visitor(table.gm).press("delete-side", side)
    assert "Undo brings the side back, but not them" in warning.text

    assert "Revoked for good: 1 invitation" in warning.save().text
    assert not Side.objects.filter(id=side.id).exists()
