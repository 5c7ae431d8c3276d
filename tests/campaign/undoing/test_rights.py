"""An undo needs the rights that its change would need today."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Role
from campaign.services.characters import adjust_counter, claim_character, create_character, edit_character
from campaign.services.members import edit_member
from campaign.undo import InTheWay, undo
from equipment.services.giving import give_item
from equipment.services.items import add_item, edit_item
from tests.cast import reloaded
from tests.scenes import log_of, refused


def hand_over(table, character, user, **values):
    edit_character(table.actor(), character, {"players": [table.member(user)], **values})


def offered(table, user, entry):
    return any(told.can_undo for told in log_of(table, user) if told.id == entry.id)


@pytest.mark.parametrize("to", ["rival", "companion"])
def test_a_claim_is_not_redone_once_someone_else_plays_them(table, to):
    kael, new_player = table.character(), getattr(table, to)
    let_go = undo(table.actor(table.player), claim_character(table.actor(table.player), kael))
    hand_over(table, kael, new_player, side=table.member(new_player).side)

    with refused(PermissionDenied):
        undo(table.actor(table.player), let_go)


def test_a_claim_that_would_still_be_allowed_is_redone(table):
    kael = table.character()
    let_go = undo(table.actor(table.player), claim_character(table.actor(table.player), kael))

    undo(table.actor(table.player), let_go)

    assert kael.controls.get().member.user == table.player


def test_a_player_undoes_nothing_on_a_character_whom_they_no_longer_play(table):
    kael = table.character(players=[table.player])
    award = adjust_counter(table.actor(table.player), kael, "experience", 5)
    assert offered(table, table.player, award)

    hand_over(table, kael, table.companion)

    assert not offered(table, table.player, award)
    with refused(PermissionDenied, "could not make that change today"):
        undo(table.actor(table.player), award)


@pytest.mark.parametrize(
    "change",
    [
        lambda actor, side: add_item(actor, side, {"name": "Rope"}),
        lambda actor, side: undo(actor, create_character(actor, {"name": "Mole"})),
    ],
)
def test_a_player_who_has_changed_sides_cannot_reach_back_into_the_old_one(table, change):
    entry = change(table.actor(table.player), table.party)
    edit_member(table.actor(), table.member(table.player), side=table.rivals)

    with refused(PermissionDenied):
        undo(table.actor(table.player), entry)


def test_what_someone_did_as_a_gm_takes_a_gm_to_undo(table):
    seat = table.member(table.player)
    edit_member(table.actor(), seat, Role.GM)
    kael = table.character(players=[table.player])
    death = edit_character(table.actor(table.player), kael, {"status": "dead"})
    edit_member(table.actor(), seat, Role.PLAYER)

    with refused(PermissionDenied):
        undo(table.actor(table.player), death)


class TestAGift:
    @pytest.fixture(autouse=True)
    def given(self, table):
        self.kael = table.character(players=[table.player])
        self.vex = table.character("Vex", side=table.rivals, players=[table.rival])
        self.knife = table.item(self.kael, "Knife")
        self.renamed = edit_item(table.actor(table.player), self.knife, {"name": "Dirk"})
        self.gift = give_item(table.actor(table.player), self.knife, self.vex)

    def test_it_can_be_taken_back_at_once(self, table):
        undo(table.actor(table.player), self.gift)

        assert reloaded(self.knife).holder == self.kael

    def test_it_stays_once_its_new_owner_has_touched_it(self, table):
        edit_item(table.actor(table.rival), self.knife, {"notes": "Poisoned"})

        with refused(InTheWay):
            undo(table.actor(table.player), self.gift)

    def test_it_is_not_changed_in_its_new_owners_hands(self, table):
        with refused(InTheWay):
            undo(table.actor(table.player), self.renamed)
