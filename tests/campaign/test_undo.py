import pytest
from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict, Stale
from campaign.models import Entry
from campaign.services.characters import create_character, delete_character, edit_character
from campaign.services.members import invite, remove_member
from campaign.undo import InTheWay, undo, undo_back_to
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, end_game, revise_circumstances, start_game
from equipment.services.giving import give_item
from equipment.services.health import deal_damage
from equipment.services.items import discard_item, edit_item
from equipment.services.repairs import repair_item
from equipment.services.using import tick_used, use_item
from tests.cast import reloaded
from tests.scenes import everything, log_of, play, play_out, refused


@pytest.fixture
def kael(table):
    return table.character(players=[table.player])


@pytest.fixture
def plasma(table, kael):
    return table.item(kael, catalogue="plasma-pistol")


def latest(kind):
    return Entry.objects.filter(kind=kind).first()


def test_an_undo_is_a_new_entry_that_can_itself_be_undone(table, kael):
    undone = undo(table.actor(), deal_damage(table.actor(), kael, 3))
    assert reloaded(kael).health == {}

    undo(table.actor(), undone)

    assert reloaded(kael).health == {"injury": 3}
    assert [(told.summary.split(":")[0], told.undone) for told in log_of(table)[:3]] == [
        ("Redone", False),
        ("Undone", True),
        ("Kael", False),
    ]


def test_an_undo_moves_the_version_forward(table, kael):
    undo(table.actor(), delete_character(table.actor(), kael))

    with refused(Stale):
        edit_character(table.actor(), kael, {"role": "Scout"}, kael.version)


def test_a_deleted_character_returns_with_everything_of_theirs(table, kael, plasma):
    table.item(kael, "Knife", container=table.item(kael, catalogue="backpack"))
    play(table, plasma)
    run_fault_test(table.actor(rolls=[1]), plasma)
    before = everything()

    undo(table.actor(), delete_character(table.actor(), kael))

    assert everything() == before


def test_a_deleted_character_returns_even_if_their_player_has_left(table, kael):
    deletion = delete_character(table.actor(), kael)
    remove_member(table.actor(), table.member(table.player))

    undo(table.actor(), deletion)

    assert not reloaded(kael).controls.exists()


def test_a_player_who_left_is_not_in_the_way_of_going_back(table):
    before = everything()
    creation = create_character(table.actor(table.player), {"name": "Kael"})
    remove_member(table.actor(), table.member(table.player))

    undo_back_to(table.actor(), creation)

    assert everything() == before


def test_a_player_undoes_only_their_own_changes(table, kael):
    with_gm = deal_damage(table.actor(), kael, 3)
    with refused(PermissionDenied, "someone else"):
        undo(table.actor(table.player), with_gm)

    undo(table.actor(table.player), deal_damage(table.actor(table.player), kael, 2))

    assert reloaded(kael).health == {"injury": 3}


def test_a_player_can_take_back_a_typed_roll_but_not_the_apps(table, plasma):
    play(table, plasma)
    undo(table.actor(table.player), run_fault_test(table.actor(table.player, rolls=[1]), plasma))
    rolled = run_fault_test(table.actor(table.player), plasma)

    with refused(PermissionDenied, "The app rolled"):
        undo(table.actor(table.player), rolled)


def test_access_is_never_undone(table):
    invitation = invite(table.actor())

    with refused(Conflict, "cannot be undone"):
        undo(table.actor(), invitation)


def test_nothing_from_before_an_upgrade_is_undone(table, kael):
    Entry.objects.update(schema={"campaign": "0000_older"})

    with refused(Conflict, "upgraded"):
        undo(table.actor(), latest("character.create"))


def test_it_names_the_later_change_that_is_in_the_way(table, kael, plasma):
    with refused(InTheWay, "Kael gains Plasma pistol"):
        undo(table.actor(), latest("character.create"))


class TestOutOfOrder:
    def test_it_makes_no_circle_of_containers(self, table, kael):
        pack = table.item(kael, catalogue="backpack")
        pouch = table.item(kael, catalogue="belt-pouch", container=pack)
        unpacked = edit_item(table.actor(), pouch, {"container": None})
        edit_item(table.actor(), pack, {"container": pouch})

        with refused(InTheWay):
            undo(table.actor(), unpacked)

    @pytest.mark.parametrize(
        "part_with", [discard_item, lambda gm, pack: give_item(gm, pack, pack.holder.side)]
    )
    def test_nothing_returns_to_a_container_that_has_gone(self, table, kael, part_with):
        pack = table.item(kael, catalogue="backpack")
        discarded = discard_item(table.actor(), table.item(kael, "Knife", container=pack))
        part_with(table.actor(), pack)

        with refused(InTheWay):
            undo(table.actor(), discarded)

    def test_a_game_does_not_reopen_once_the_next_has_started(self, table):
        play_out(table)
        table.game()

        with refused(InTheWay):
            undo(table.actor(), latest("game.close"))

    def test_a_later_game_does_not_return_while_an_earlier_one_is_open(self, table):
        play_out(table)
        first_closed = latest("game.close")
        play_out(table)
        second_removed = undo_back_to(table.actor(), latest("game.start"))
        undo(table.actor(), first_closed)

        with refused(InTheWay):
            undo(table.actor(), second_removed)

    @pytest.mark.parametrize("since", ["fault test", "repair", "power spent", "another side's downtime"])
    def test_a_games_end_is_not_undone_from_under_its_aftermath(self, table, kael, plasma, since):
        gun, broken = (table.item(kael, catalogue="boltgun", state=s) for s in ("working", "faulty"))
        vex = table.character("Vex", side=table.rivals)
        game = play(table, gun, roster=[kael], tools_at_hand=True)
        {
            "fault test": lambda: run_fault_test(table.actor(rolls=[90]), gun),
            "repair": lambda: repair_item(table.actor(rolls=[90]), broken, kael),
            "power spent": lambda: tick_used(table.actor(), [plasma]),
            "another side's downtime": lambda: revise_circumstances(
                table.actor(), game, values={"roster": [kael, vex]}
            ),
        }[since]()

        with refused(InTheWay):
            undo(table.actor(), latest("game.end"))

    def test_a_used_mark_does_not_return_after_its_game_is_closed(self, table, plasma):
        game = table.game()
        taken_back = undo(table.actor(), use_item(table.actor(), plasma))
        end_game(table.actor(), game)
        close_game(table.actor(), game)
        start_game(table.actor(), {})

        with refused(InTheWay):
            undo(table.actor(), taken_back)

    def test_a_redo_buys_no_second_attempt(self, table, kael):
        first, second = (table.item(kael, catalogue="boltgun", state="faulty") for _ in range(2))
        play(table, tools_at_hand=True)
        taken_back = undo(table.actor(), repair_item(table.actor(rolls=[1]), first, kael))
        repair_item(table.actor(rolls=[1]), second, kael)

        with refused(InTheWay, "rolled again"):
            undo(table.actor(), taken_back)
