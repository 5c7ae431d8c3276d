from dataclasses import replace

import pytest

from rules.errors import NotAllowed
from tests.rules.dark_heresy.engagement.melee import MISS, PISTOL, RIFLE, SWORD, engaged, surrounded
from tests.rules.dark_heresy.timing.cast import asked, shown, skirmish, stun, weapon

CARBINE = weapon("carbine", "basic")


def test_an_ordinary_move_offers_an_attack_to_each_engaged_enemy_who_can_act():
    fight = surrounded()
    stun(fight, "Grull", 1)
    fight.act("Kael", "move")

    assert [(each.character, each.optional) for each in fight.prompts] == [("Vex", True)]
    assert engaged(fight) == {}


@pytest.mark.parametrize(("roll", "evaders"), [(40, ["Kael"]), (41, [])])
def test_the_attack_is_a_free_standard_one_that_can_be_evaded(roll, evaders):
    fight = surrounded()
    fight.act("Kael", "move")
    fight.answer("opportunity_attack", roll)

    assert asked(fight, "evade") == evaders
    assert shown(fight, "Vex") == ["1 Reaction left"]


@pytest.mark.parametrize(("pace", "offered"), [("full", []), ("run", ["Vex"])])
def test_coming_close_engages_nobody_and_only_a_run_provokes(pace, offered):
    fight = skirmish()
    fight.act("Kael", "move", pace=pace, entering=["Vex"])

    assert (engaged(fight), asked(fight, "opportunity_attack")) == ({}, offered)


@pytest.mark.parametrize(("roll", "hit"), [(50, True), (51, False)])
def test_a_runner_who_comes_close_can_still_be_shot_at_point_blank(roll, hit):
    fight = skirmish(vex=[RIFLE])
    fight.act("Kael", "move", pace="run", entering=["Vex"])
    fight.next_turn()

    assert fight.act("Vex", "attack", roll, target="Kael", range="point_blank").result["hit"] == hit


def test_one_move_offers_an_enemy_one_attack():
    fight = surrounded()
    fight.act("Kael", "move", pace="run", entering=["Vex"])

    assert asked(fight, "opportunity_attack") == ["Vex", "Grull"]


def test_whether_someone_hidden_provokes_is_for_the_gm():
    fight = skirmish(hidden=True)
    fight.next_turn()
    fight.act("Vex", "move", pace="run", entering=["Kael"])

    assert [each.for_gm for each in fight.prompts] == [True]


def test_only_a_pistol_can_be_fired_at_an_engaged_enemy_and_it_provokes_nothing():
    fight = surrounded(RIFLE, PISTOL)
    with pytest.raises(NotAllowed, match="only a pistol"):
        fight.act("Kael", "attack", MISS, weapon="rifle", target="Vex")
    fight.act("Kael", "attack", MISS, weapon="pistol", target="Vex")

    assert fight.prompts == []


@pytest.mark.parametrize("kind", ["basic", "heavy", "thrown"])
@pytest.mark.parametrize(
    ("in_hand", "offered"),
    [
        ([], ["Vex"]),
        ([SWORD], ["Vex"]),
        ([PISTOL], ["Vex"]),
        ([CARBINE, replace(weapon("claws", "melee", "natural"), equipped=False)], ["Vex"]),
        ([CARBINE, replace(SWORD, equipped=False)], []),
        ([CARBINE, weapon("stone", "thrown")], []),
    ],
)
def test_any_other_weapon_used_on_an_outsider_provokes_those_who_are_ready_for_melee(kind, in_hand, offered):
    fight = skirmish(weapon("other", kind), vex=in_hand)
    fight.act("Kael", "move", engage="Vex")
    fight.act("Kael", "attack", MISS, weapon="other", target="Grull")

    assert (asked(fight, "opportunity_attack"), list(engaged(fight))) == (offered, ["Vex"])
