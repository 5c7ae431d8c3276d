import pytest

from campaign.services.campaigns import MAX_SIDES
from rules.systems import systems
from tests.campaign.api.client import each
from tests.combat.skirmish import Skirmish
from tests.visitor import Visitor, nothing_changes


def add(fight, expect=200, **body):
    return fight.gm.post(f"{fight.url}add-enemies/", expect, **body)


@pytest.mark.django_db
@pytest.mark.parametrize("system", systems())
def test_every_ready_enemy_arrives_with_all_its_gear_and_can_fight(system):
    fight = Skirmish(system)
    ready = systems()[system].data("enemies")
    assert each("slug", fight.gm.list(f"{fight.campaign}enemies/")) == list(ready)

    for slug, figures in ready.items():
        add(fight, enemy=slug)
        carried = fight.gm.list(f"{fight.sheet(fight.order()[-1])}items/")
        assert sum(each("quantity", carried)) == sum(item.get("quantity", 1) for item in figures["items"])
    fight.start()

    assert len(fight.order(fight.player)) == len(ready) >= 4


@pytest.mark.parametrize("started", [False, True])
def test_no_name_is_used_twice(fight, started):
    add(fight, enemy="cultist", copies=3, initiative=1)
    if started:
        fight.start()

    fight.gm.delete(fight.place("Cultist 2"))
    add(fight, enemy="cultist", initiative=1)

    assert fight.order() == ["Cultist 1", "Cultist 3", "Cultist 4"]


def test_the_name_of_one_who_has_fled_is_not_given_to_another(under_way):
    add(under_way, enemy="cultist", initiative=1)
    under_way.gm.delete(under_way.place("Cultist 1"))

    add(under_way, enemy="cultist", initiative=1)

    assert under_way.order()[-1] == "Cultist 2"


def test_copies_of_a_party_member_have_their_own_gear_and_are_not_on_the_partys_side(under_way):
    sword = under_way.give("Kael", catalogue="sword")

    add(under_way, character=under_way.ids["Kael"], copies=2)

    swords = [under_way.gm.list(f"{under_way.sheet(name)}items/")[0] for name in ("Kael 2", "Kael 3")]
    assert len({sword, *each("id", swords)}) == 3
    assert "stats" not in under_way.player.get(under_way.sheet("Kael 2"))


@pytest.mark.parametrize(
    ("body", "field"),
    [({}, "enemy"), ({"enemy": "dragon"}, "enemy"), ({"enemy": "cultist", "copies": 0}, "copies")],
)
def test_a_bad_order_for_enemies_names_its_field(fight, body, field):
    with nothing_changes():
        assert field in add(fight, 400, **body)["errors"]


def test_throwaways_stay_off_the_dashboard_the_roster_and_the_wizard(under_way):
    add(under_way, enemy="cult-leader", initiative=1)
    carried = under_way.gm.list(f"{under_way.sheet('Cult leader 1')}items/")
    assert any(item["used"] and item["fault_chance"] for item in carried)
    under_way.gm.post(f"{under_way.url}end/")

    game = under_way.end_game()

    assert (game["roster"], game["pending_fault_tests"]) == (list(under_way.ids.values()), [])
    gm = Visitor(under_way.table.gm)
    for step in ("circumstances", "used", "power", "recovery", "report"):
        assert "Cult leader" not in gm.go(f"/games/{game['id']}/wizard/{step}/").text
    dashboard = gm.go(f"/{under_way.campaign}").html
    assert under_way.sheet("Kael") in dashboard
    assert under_way.sheet("Cult leader 1") not in dashboard


@pytest.mark.parametrize("games_later", [0, 1])
def test_a_throwaways_gear_can_be_looted_and_then_takes_its_fault_test(under_way, games_later):
    add(under_way, enemy="cult-leader", initiative=1)
    for _ in range(games_later):
        under_way.close_game()
        under_way.gm.create(f"{under_way.campaign}games/")
    under_way.gm.post(f"{under_way.url}end/")
    game = under_way.end_game()
    carried = under_way.gm.list(f"{under_way.sheet('Cult leader 1')}items/")
    [field] = [item["id"] for item in carried if item["kind"] == "force_field"]
    assert "Refractor field" in Visitor(under_way.table.gm).go(f"/games/{game['id']}/wizard/casualties/").text

    under_way.gm.post(f"items/{field}/give/", character=under_way.ids["Kael"])

    assert under_way.games()[0]["pending_fault_tests"] == [field]


def test_deleting_an_encounter_takes_its_throwaways_and_nobody_else(fight):
    fight.add("Kael")
    add(fight, enemy="cultist", copies=2)

    fight.gm.delete(fight.url)
    assert each("name", fight.gm.list(f"{fight.campaign}characters/")) == ["Kael"]

    fight.undo()
    assert fight.order() == ["Kael", "Cultist 1", "Cultist 2"]


def test_enemies_get_no_side_past_the_limit_that_an_archive_is_held_to(fight):
    sides = f"{fight.campaign}sides/"
    for number in range(len(fight.gm.list(sides)), MAX_SIDES):
        fight.gm.post(sides, 201, name=f"Gang {number}")

    assert "at most 30 sides" in add(fight, 409, enemy="cultist")["detail"]
