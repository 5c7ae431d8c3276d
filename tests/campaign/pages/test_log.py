import pytest

from campaign.pages.log import PAGE_SIZE
from campaign.services.characters import adjust_counter, create_character, edit_character
from campaign.undo import undo
from tests.cast import Table, reloaded
from tests.visitor import Visitor, address, nothing_changes


def test_older_entries_are_a_page_further_on(table):
    kael = table.character()
    for _ in range(PAGE_SIZE):
        adjust_counter(table.actor(), kael, "experience", 1)
    gm = Visitor(table.gm)

    newest = gm.visit("log", table.campaign)
    older = gm.go(newest.path + newest.links["Older"])

    assert newest.text.count("experience +1") == PAGE_SIZE
    assert "Kael joins" not in newest.text
    assert "Kael joins" in older.text
    assert "experience +1" not in older.text


@pytest.mark.parametrize("junk", ["nonsense", "%00", "%ff"])
def test_a_place_in_the_log_that_does_not_exist_is_not_found(table, junk):
    assert Visitor(table.gm).go(f"{address('log', table.campaign)}?before={junk}").status == 404


def test_another_campaigns_entry_is_no_place_in_this_log(table):
    elsewhere = Table.lay().campaign.entries.first()

    assert Visitor(table.gm).go(f"{address('log', table.campaign)}?before={elsewhere.id}").status == 404


def test_when_a_later_change_is_in_the_way_only_a_gm_is_offered_a_rewind(table):
    kael = table.character(players=[table.player])
    first = adjust_counter(table.actor(table.player), kael, "experience", 5)
    adjust_counter(table.actor(), kael, "experience", 7)
    table.character("Mira")

    with nothing_changes():
        for_player, for_gm = (Visitor(user).press("undo", first) for user in (table.player, table.gm))
    assert (for_player.status, for_gm.status) == (409, 409)
    assert "back to here" not in for_player.text
    assert "back to here" in for_gm.text
    for_gm.save(rewind="1")

    assert reloaded(kael).experience == 0


class TestWithSomethingInTheWay:
    @pytest.fixture
    def award(self, table):
        """Kael's two awards, with the work of two other players between them."""
        self.kael = table.character(players=[table.player])
        self.mira = table.character("Mira", players=[table.companion])
        first = adjust_counter(table.actor(table.player), self.kael, "experience", 5)
        edit_character(table.actor(table.companion), self.mira, {"notes": "Owes Kael a drink."})
        create_character(table.actor(table.rival), {"name": "Vex"})
        adjust_counter(table.actor(table.player), self.kael, "experience", 7)
        return first

    def test_the_gm_reads_what_each_way_back_would_take(self, table, award):
        with nothing_changes():
            dependents, rewind = Visitor(table.gm).press("undo", award).text.split("everything since")

        assert "experience +7" in dependents
        assert "Mira" not in dependents
        assert all(words in rewind for words in ("4 changes", "Mira is edited", "companion", "Vex joins"))

    @pytest.mark.parametrize("who", ["gm", "player"])
    def test_only_what_depends_on_it_need_go(self, table, award, who):
        Visitor(getattr(table, who)).press("undo", award).save(with_dependents="1")

        assert reloaded(self.kael).experience == 0
        assert reloaded(self.mira).notes == "Owes Kael a drink."
        assert table.campaign.characters.filter(name="Vex").exists()

    def test_a_player_is_offered_nothing_that_would_take_someone_elses_change(self, table, award):
        adjust_counter(table.actor(), self.kael, "experience", 1)

        with nothing_changes():
            refusal = Visitor(table.player).press("undo", award)
            assert refusal.submit(with_dependents="1").status == 409
        assert "depends on it" not in refusal.text
        assert "Vex" not in refusal.text

    @pytest.mark.parametrize("way", ["rewind", "with_dependents"])
    def test_nothing_goes_that_was_not_listed(self, table, award, way):
        listed = Visitor(table.gm).press("undo", award)
        adjust_counter(table.actor(table.player), self.kael, "experience", 100)

        with nothing_changes():
            again = listed.submit({way: "1"})
        assert "experience +100" in again.text
        again.save({way: "1"})

        assert reloaded(self.kael).experience == 0

    def test_an_older_change_that_is_redone_meanwhile_does_not_go_unlisted(self, table, award):
        taken_back = undo(table.actor(), edit_character(table.actor(), self.kael, {"notes": "Owes a debt"}))
        table.character("Quill")
        listed = Visitor(table.gm).press("undo", award)
        undo(table.actor(), taken_back)

        with nothing_changes():
            assert "Kael is edited" in listed.submit(rewind="1").text


def test_a_service_record_names_the_game_of_each_line(table):
    kael = table.character()
    table.game(name="The Ossuary")
    adjust_counter(table.actor(), kael, "experience", 5)

    during, before = Visitor(table.gm).visit("character-record", kael).text.split("Kael joins")

    assert "gm · The Ossuary" in during
    assert "Ossuary" not in before
