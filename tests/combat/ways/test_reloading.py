import pytest

from equipment.models import Item
from tests.combat.ways.doors import Doors

GUNS = {
    "dark_heresy": {"traits": ["ranged"], "profile": {"class": "basic", "reload": "full"}},
    "inquisitor": {"traits": ["ranged"], "profile": {"reload": 1}},
    "wrath_glory": {"traits": ["ranged"]},
}
NOTHING_LEFT = {
    "dark_heresy": "no Half action left",
    "inquisitor": "declared action|no actions left",
    "wrath_glory": "no Simple Action left",
}


def action_for(fight, gun):
    if fight.system != "inquisitor":
        return "reload", {"weapon": gun}
    return ("perform", {}) if fight.turn()[0] else ("ready_weapon", {"weapon": gun})


def by_action(door):
    def way(fight, gun):
        name, inputs = action_for(fight, gun)
        return door(fight, name, **inputs)

    return way


WAYS = {
    "gear row": lambda fight, gun: fight.by_page("reload", gun),
    "item API": lambda fight, gun: fight.by_api(f"items/{gun}/reload/"),
    "action page": by_action(Doors.action_by_page),
    "action API": by_action(Doors.action_by_api),
}
every_way = pytest.mark.parametrize("reload", WAYS.values(), ids=WAYS)


def empty_gun(fight, name="Gun", **values):
    gun = {"kind": "weapon", "charges": 6, "charges_left": 0, "ammunition": "shells"} | GUNS[fight.system]
    return fight.give("Kael", name=name, **gun | values)


def shells(fight):
    return fight.give("Kael", name="Shells", kind="consumable", ammunition="shells", quantity=3)


def begin_with_a_reload_planned(fight, gun, times=1):
    fight.begin()
    if fight.system == "inquisitor":
        fight.declare(*[{"name": "reload", "weapon": gun}] * times)


def shots(fight, gun):
    return fight.item(gun)["charges_left"]


@every_way
def test_between_fights_it_takes_a_spare_and_no_time(fight, reload):
    guns, spares = [empty_gun(fight), empty_gun(fight, "Spare gun")], shells(fight)

    assert [reload(fight, gun) for gun in guns] == [True, True]
    assert ([shots(fight, gun) for gun in guns], fight.item(spares)["quantity"]) == ([6, 6], 1)
    assert not any("reload" in entry["summary"] for entry in fight.log(fight.rival))


@every_way
def test_in_a_fight_it_takes_the_action_so_that_no_way_in_has_a_second(fight, reload):
    gun, other, spares = empty_gun(fight), empty_gun(fight, "Spare gun"), shells(fight)
    begin_with_a_reload_planned(fight, gun)

    assert reload(fight, gun)

    assert fight.log(fight.rival)[0]["summary"] == "Kael reloads."
    for again in WAYS.values():
        assert not again(fight, other)
        assert any(words in fight.reason for words in NOTHING_LEFT[fight.system].split("|"))
    assert (shots(fight, gun), shots(fight, other), fight.item(spares)["quantity"]) == (6, 0, 2)


@every_way
def test_it_waits_for_their_turn_and_for_their_senses(fight, reload):
    gun, _ = empty_gun(fight), shells(fight)
    begin_with_a_reload_planned(fight, gun)
    fight.afflict("Kael", "stunned", until="round_ends")
    assert not reload(fight, gun)
    assert "Kael is stunned" in fight.reason

    fight.turns(3)

    assert not reload(fight, gun)
    assert "not Kael’s turn" in fight.reason


@every_way
@pytest.mark.parametrize("fighting", [False, True])
def test_a_gun_inside_a_dropped_pack_is_out_of_reach(fight, reload, fighting):
    pack = fight.give("Kael", name="Pack", kind="container", capacity=20)
    gun, _ = empty_gun(fight, container=pack), shells(fight)
    if fighting:
        begin_with_a_reload_planned(fight, gun)
    Item.objects.filter(id=pack).update(hindrances=["dropped"])

    assert not reload(fight, gun)
    assert "Gun is out of reach" in fight.reason


@pytest.mark.parametrize(
    ("fight", "takes"), [("dark_heresy", "2_full"), ("inquisitor", 2)], indirect=["fight"]
)
@pytest.mark.parametrize(("first", "second"), [("gear row", "action API"), ("action page", "item API")])
def test_a_slow_reload_that_is_begun_one_way_is_finished_by_another(fight, takes, first, second):
    gun, _ = empty_gun(fight, profile=GUNS[fight.system]["profile"] | {"reload": takes}), shells(fight)
    begin_with_a_reload_planned(fight, gun, times=2)

    assert (WAYS[first](fight, gun), shots(fight, gun)) == (True, 0)
    if fight.system == "dark_heresy":
        fight.next_round()
    assert (WAYS[second](fight, gun), shots(fight, gun)) == (True, 6)


def test_a_fight_left_half_fought_does_not_stop_anyone_reloading_between_games(fight):
    gun, _ = empty_gun(fight), shells(fight)
    fight.begin()
    fight.next_turn()
    fight.close_game()

    assert fight.by_api(f"items/{gun}/reload/", who="gm")
    assert (shots(fight, gun), len(fight.games())) == (6, 1)


def test_undo_gives_back_the_action_and_the_spare(fight):
    gun, spares = empty_gun(fight), shells(fight)
    begin_with_a_reload_planned(fight, gun)
    fight.undo(fight.player.post(f"items/{gun}/reload/"), fight.player)

    assert (shots(fight, gun), fight.item(spares)["quantity"]) == (0, 3)
    assert WAYS["action API"](fight, gun)


def test_the_gm_can_allow_one_out_of_turn(fight):
    gun, _ = empty_gun(fight), shells(fight)
    fight.begin()
    fight.next_turn()

    assert not fight.by_api(f"items/{gun}/reload/", who="gm")
    assert fight.by_api(f"items/{gun}/reload/", who="gm", override=True)
    assert shots(fight, gun) == 6


@every_way
@pytest.mark.parametrize("fight", ["dark_heresy"], indirect=True)
def test_a_gun_that_is_shut_in_a_case_cannot_be_reloaded_in_a_fight(fight, reload):
    gun, _ = empty_gun(fight, container=fight.give("Kael", catalogue="briefcase")), shells(fight)
    fight.begin()

    assert not reload(fight, gun)
    assert "shut inside" in fight.reason
