"""What belongs to the encounter itself: its cover and vehicles."""

from tests.campaign.api.client import each
from tests.scenes import everything


def test_the_encounter_lists_its_cover_with_who_is_behind_it_and_what_they_expose(under_way):
    fight = under_way
    wall = fight.act(fight.gm, "Vex", "add_cover", material="rockcrete", name="Wall")["result"]["cover"]

    fight.act(fight.player, "Kael", "take_cover", cover=wall, exposed=["head", "body", "left_arm"])

    seen = fight.seen(fight.rival)
    assert seen["fixtures"] == [
        {
            "id": wall,
            "kind": "cover",
            "name": "Wall",
            "detail": "Heavy cover · armour 16 · +20 to evade",
            "characters": [fight.ids["Kael"]],
        }
    ]
    assert each("exposed", seen["combatants"]) == [["head", "body", "left_arm"], None, None]


def test_players_see_neither_the_hidden_nor_what_only_the_hidden_use(under_way):
    fight = under_way
    fight.hide("Vex")
    vex, mira = fight.ids["Vex"], fight.ids["Mira"]

    fight.act(fight.gm, "Kael", "add_vehicle", name="Truck", aboard=[vex, mira])
    [truck] = fight.seen(fight.player)["fixtures"]
    fight.act(fight.gm, "Kael", "add_cover", name="Nest", behind=[vex])

    assert truck["characters"] == [mira]
    assert each("name", fight.seen()["fixtures"]) == ["Nest", "Truck"]
    assert "Nest" not in str([fight.seen(fight.player), fight.log(fight.player)])


def test_cover_stays_in_its_own_encounter(under_way):
    fight = under_way
    fight.act(fight.player, "Kael", "take_cover")

    assert fight.gm.get(fight.prepare("Later"))["fixtures"] == []


def test_taking_cover_can_be_undone(under_way):
    before = everything()

    under_way.undo(under_way.act(under_way.player, "Kael", "take_cover"))

    assert everything() == before


def test_a_fall_needs_only_its_height_and_one_die(fight):
    fight.enlist("Kael", stats={"t": 30})

    fight.act(fight.player, "Kael", "fall", metres=20, dice=[6])

    assert fight.gm.get(fight.sheet("Kael"))["damage"] == 13
