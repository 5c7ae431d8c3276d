import pytest

from equipment.services.faults import run_fault_test
from equipment.services.games import return_to_base
from equipment.services.repairs import repair_item
from tests.campaign.api.client import Api, each
from tests.scenes import play
from tests.visitor import nothing_changes


@pytest.fixture
def kael(table):
    return table.character(stats={"sg": 60}, maintenance_skill="own_kit", players=[table.player])


@pytest.fixture
def plasma(table, kael):
    return table.item(kael, "Plasma gun", kind="weapon", traits=["ranged"], fault_chance=25, power_lasts=3)


def forecast(table, query="", user=None, expect=200):
    return Api(user or table.player).get(f"campaigns/{table.campaign.id}/forecast/?games=4&{query}", expect)


def usable(table, item, query=""):
    return next(row["usable"] for row in forecast(table, query)["items"] if row["item"] == item.id)


def test_a_plasma_gun_breaks_or_runs_flat(table, plasma):
    answer = forecast(table)

    assert answer["items"][0]["usable"] == ["1", "3/4", "9/16", "0"]
    assert answer["items"][0]["flat_from"] == 4
    assert answer["characters"][0]["unarmed"] == ["0", "1/4", "7/16", "1"]


def test_repairs_need_a_toolkit_or_borrowed_tools(table, plasma):
    assert usable(table, plasma, "tools_at_hand=true")[1] == "9/10"

    table.item(table.party, catalogue="toolkit")
    assert usable(table, plasma)[1] == "9/10"


def test_it_follows_the_wizard_as_it_goes(table, kael, plasma):
    table.item(table.party, catalogue="toolkit")
    play(table, plasma)
    first_game = [usable(table, plasma)[0]]

    run_fault_test(table.actor(rolls=[1]), plasma)
    first_game.append(usable(table, plasma)[0])
    repair_item(table.actor(rolls=[90]), plasma, kael)

    assert [*first_game, usable(table, plasma)[0]] == ["9/10", "3/5", "0"]


def test_it_takes_the_side_s_switches(table, plasma):
    play(table, plasma, fault_tests=False)

    assert usable(table, plasma) == ["1", "1", "0", "0"]


def test_a_side_that_is_at_base_is_taken_to_leave_it(table, plasma):
    return_to_base(table.actor(), table.game())

    assert usable(table, plasma) == ["1", "3/4", "9/16", "0"]


def test_trying_another_loadout_changes_nothing(table, kael, plasma):
    with nothing_changes():
        answer = forecast(table, f"character={kael.id}&without={plasma.id}&adding=lasgun")

    assert each("name", answer["items"]) == ["Lasgun"]
    assert answer["characters"][0]["no_gun"] == ["0"] * 4


@pytest.mark.parametrize(("stashed", "taken"), [(0, 0), (1, 1), (3, 2)])
def test_no_more_is_taken_from_the_stash_than_it_holds(table, kael, stashed, taken):
    knives = table.item(table.party, "Knife", kind="weapon", quantity=stashed)

    answer = forecast(table, f"character={kael.id}&adding={knives.id},{knives.id}")

    assert each("name", answer["items"]) == ["Knife"] * taken


def test_a_hidden_companion_is_neither_listed_nor_counted_as_a_repairer(table, plasma):
    table.item(table.party, catalogue="toolkit")
    mole = table.character("Mole", stats={"sg": 90}, maintenance_skill="skilled", hidden=True)
    table.item(mole, "Needler", fault_chance=10)

    assert usable(table, plasma)[1] == "9/10"
    assert mole.id not in str(forecast(table))


def test_a_rival_s_forecast_is_refused(table, kael):
    forecast(table, f"character={kael.id}", table.rival, expect=403)
    assert forecast(table, user=table.rival)["characters"] == []


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("games=13", "games"),
        ("games=0", "games"),
        ("adding=lasgun", "adding"),
        ("character={}&without=x", "without"),
    ],
)
def test_a_bad_question_names_its_field(table, kael, query, field):
    assert field in forecast(table, query.format(kael.id), expect=400)["errors"]


def test_more_characters_take_no_more_queries(table, plasma):
    api, path = Api(table.gm), f"campaigns/{table.campaign.id}/forecast/"
    before = api.queries(path)

    for name in "ABC":
        table.item(table.character(name), catalogue="boltgun")

    assert api.queries(path) == before
