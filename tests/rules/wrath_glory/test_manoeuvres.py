"""What aiming, bracing and standing up cost; running, Full Defence, grappling, and the other options."""

import pytest

from rules.errors import NotAllowed
from tests.rules.builders import WRATH_GLORY, hero
from tests.rules.fights import player_of
from tests.rules.odds import Moment, result
from tests.rules.previews import buttons
from tests.rules.wrath_glory.skirmish import (
    MISS,
    aimed,
    asked,
    attack,
    brute,
    gun,
    knife,
    pools,
    skirmish,
    standoff,
    suffering,
    thug,
)


def test_an_all_out_attack_is_an_ordinary_combat_action():
    fight = skirmish(hero(knife()))
    fight.act("Vex", "move")

    attack(fight, 2, 2, 2, 2, manner="all_out")

    assert fight.act("Vex", "other_action").summaries


@pytest.mark.parametrize("option", ["aim", "brace"])
def test_nobody_aims_or_braces_after_moving(option):
    fight = skirmish(hero(gun("heavy_4")))
    fight.act("Vex", "move")

    with pytest.raises(NotAllowed, match="no Move left"):
        attack(fight, **{option: True})


def test_a_weapon_stays_braced_until_they_move_so_that_they_can_aim_next_turn():
    fight = skirmish(hero(gun("heavy_4")))
    with pytest.raises(NotAllowed, match="each take the move"):
        attack(fight, aim=True, brace=True)
    attack(fight, *MISS, brace=True)
    fight.next_round()
    assert aimed(fight, aim=True) == (3, 2)

    fight.act("Vex", "move")

    assert aimed(fight) == (2, 4)


@pytest.mark.parametrize(
    ("action", "inputs"),
    [("run", {}), ("attack", {"aim": True}), ("attack", {"weapon": "knife", "manner": "charge"})],
)
def test_standing_up_allows_only_a_plain_move_until_the_next_turn(action, inputs):
    fight = skirmish(hero(gun(), knife(), conditions=suffering("prone")))
    fight.act("Vex", "stand_up")

    with pytest.raises(NotAllowed, match="has just stood up"):
        fight.act("Vex", action, **inputs)
    fight.next_round()
    assert fight.act("Vex", action, *[2, 2, 2] * bool(inputs), **inputs).summaries


def test_nobody_aims_from_the_floor_and_then_stands():
    fight = skirmish(hero(gun(), conditions=suffering("prone")))
    attack(fight, 2, 2, 2, aim=True)

    with pytest.raises(NotAllowed, match="cannot stand too"):
        fight.act("Vex", "stand_up")


@pytest.mark.parametrize(("pace", "metres", "may_attack"), [("run", 12, True), ("sprint", 18, False)])
def test_running_and_sprinting(pace, metres, may_attack):
    fight = skirmish(hero(gun()))

    assert fight.act("Vex", "run", pace=pace).result == {"metres": metres}
    assert ("Attack with gun" in buttons(fight, "Vex")) == may_attack


@pytest.mark.parametrize(
    ("written", "stored", "fires_again"), [("–", -1, False), ("-", -1, False), (0, 0, True), ("", None, True)]
)
def test_only_a_salvo_of_a_dash_needs_reloading_after_each_shot(written, stored, fires_again):
    profile = WRATH_GLORY.profile.merge({}, {"salvo": written})
    fight = standoff(hero(gun(**profile)))

    attack(fight, *MISS, full_auto=True)

    assert (profile.get("salvo"), fight.item("gun").usable) == (stored, fires_again)
    assert WRATH_GLORY.describe(fight.item("gun")).endswith("Salvo –") != fires_again


def test_a_multi_attack_cannot_shift():
    fight = standoff(hero(gun(), agility=4), brute(), brute(name="Lout"))

    attack(fight, 4, 6, 6, 6, further_targets=["Lout"])

    assert (asked(fight), pools(fight)["glory"], fight["Lout"].taken("wounds")) == ([], 0, 2)


def test_someone_can_have_more_than_2_wrath():
    fight = standoff(hero(wrath=3, health={"wrath": 2}))

    fight.act("Vex", "test", 2, 2, 4, 4, stat="tech", wrath=True)

    assert fight["Vex"].taken("wrath") == 3


def test_a_called_shot_trades_dn_for_as_many_extra_dice():
    fight = standoff(hero(gun(), agility=4), brute())
    assert aimed(fight, called_shot=2) == (4, 4)

    attack(fight, 4, 4, 4, 4, 4, 6, called_shot=2)

    assert fight["Thug"].taken("wounds") == 5


def test_full_defence_takes_the_turn_and_adds_1_and_its_icons_until_the_next():
    fight = skirmish(hero(initiative=3))

    fight.act("Vex", "full_defence", 6, 4, 1)

    with pytest.raises(NotAllowed, match="no Move left"):
        fight.act("Vex", "move")
    fight.next_turn()
    assert WRATH_GLORY.derived(fight["Vex"])["defence"] == 6
    fight.next_turn()
    assert WRATH_GLORY.derived(fight["Vex"])["defence"] == 2


@pytest.mark.parametrize(
    ("dice", "hurt", "held"), [((4, 2), 0, True), ((4, 4), 0, True), ((4, 6), 0, False), ((4, 6), 1, True)]
)
def test_a_grapple_of_2_icons_restrains_unless_it_is_beaten(dice, hurt, held):
    fight = skirmish(hero(), thug(health={"wounds": hurt}))
    fight.act("Vex", "grapple", 4, 4, target="Thug")

    fight.answer("resist_grapple", *dice)

    assert fight.conditions("Thug") == ["restrained"] * held


def test_the_odds_of_a_grapple():
    """One die each: 3 × 3 ways with no Icon, 2 × 5 with one and 1 × 6 with two, of 36."""
    fight = standoff(hero(strength=1), thug(strength=1))
    assert Moment(fight, "Vex", "grapple", target="Thug").shown["To hold Thug"] * 36 == 25
    fight.act("Vex", "grapple", 4, target="Thug")
    resisting = Moment(fight, "Thug", "resist_grapple")

    assert resisting.shown == resisting.true_odds({"To stay free": result("success")})
    assert Moment(fight, "Thug", "resist_grapple", runner=player_of("enemies")).shown == {}
