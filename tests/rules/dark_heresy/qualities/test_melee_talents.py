"""Parrying, two weapons, and the talents that give or change an action."""

from dataclasses import replace

import pytest

from rules.combat import turns
from rules.errors import Invalid, NotAllowed
from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.attacks.duel import Duel, blade, gun
from tests.rules.dark_heresy.qualities.range_day import gifted, needed, odds, ork, pistol, ways_to_evade
from tests.rules.fights import OVERRIDING_GM, said


def guarded(*traits, by=None, gifts=()):
    """Kael has hit the Ork, who parries on 30."""
    fight = Duel(by or blade(), ork=ork(blade(*traits, name="guard"), gifts=gifts, parry=0))
    fight.attack(50)
    return fight


@pytest.mark.parametrize(("word", "needs"), [("balanced", 40), ("unbalanced", 20), ("defensive", 45)])
def test_a_parry_uses_the_qualities_of_its_own_weapon(word, needs):
    assert needed(guarded(word), "evade", how="guard") == needs
    assert needed(guarded(word), "evade", how="dodge") == 10
    assert needed(guarded(by=blade(word, "custom_grip", "twin_linked")), "evade", how="guard") == 30


def test_nothing_parries_a_flexible_weapon_and_an_unwieldy_one_parries_nothing():
    assert ways_to_evade(guarded()) == ["guard", "dodge"]
    assert ways_to_evade(guarded(by=blade("flexible"))) == ways_to_evade(guarded("unwieldy")) == ["dodge"]
    assert ways_to_evade(guarded("flexible", by=blade("unwieldy"))) == ["guard", "dodge"]


@pytest.mark.parametrize("word", ["unbalanced", "unwieldy"])
def test_a_clumsy_weapon_makes_no_lightning_attack(word):
    assert Duel(blade(word)).to_hit(mode="burst") == 40
    with pytest.raises(NotAllowed, match="too clumsy"):
        Duel(blade(word)).attack(mode="full_auto")


@pytest.mark.parametrize(
    ("weapon", "dice", "state"),
    [
        (blade(), [30, 26], "destroyed"),
        (blade(), [30, 25], "working"),
        (blade(), [31], "working"),
        (blade("power_field"), [30], "working"),
        (blade("force"), [30], "working"),
    ],
)
def test_a_power_field_cuts_what_it_parries(weapon, dice, state):
    fight = guarded("power_field", by=weapon)

    fight.answer("evade", *dice, how="guard")

    assert fight.item("blade").state == state


def test_a_power_field_cuts_only_one_of_a_stack():
    fight = guarded("power_field", by=replace(blade(), quantity=3))

    fight.answer("evade", 30, 26, how="guard")

    assert (fight.item("blade").state, fight.item("blade").quantity) == ("working", 2)


def test_a_parry_earns_one_counter_attack_in_a_turn():
    fight = Duel(blade(), ork=ork(blade(name="guard"), gifts=["Counter Attack", "Step Aside"], parry=0))
    fight.act("Kael", "charge", 50, target="Ork")
    fight.answer("evade", 30, how="guard")
    assert needed(fight, "counter_attack") == 30 + 10 - 20
    assert fight.answer("counter_attack", 20).result["hit"]
    fight.answer("evade", how="take")
    fight.answer("roll_damage", 1)

    fight.act("Kael", "attack", 50, target="Ork", runner=OVERRIDING_GM)
    fight.answer("evade", 30, how="guard")
    assert fight.waiting() == []

    fight.next_round()
    fight.attack(50)
    fight.answer("evade", 30, how="guard")
    assert fight.waiting() == [("Ork", "counter_attack")]


@pytest.mark.parametrize(("how", "roll"), [("guard", 31), ("dodge", 1)])
def test_a_dodge_or_a_failed_parry_earns_none(how, roll):
    fight = guarded(gifts=["Counter Attack"])

    fight.answer("evade", roll, how=how)

    assert ("Ork", "counter_attack") not in fight.waiting()


def test_devastating_assault_earns_one_more_all_out_attack_and_no_third():
    fight = gifted("Devastating Assault", blade()).spent()
    fight.attack(71, mode="all_out")
    fight.next_round()
    fight.spent().attack(50, 1)
    assert fight.waiting() == []

    fight.next_round()
    fight.spent().attack(70, 2, mode="all_out")
    assert needed(fight, "press_assault") == 70
    fight.answer("press_assault", 70, 3)

    assert (fight.wounds(), fight.waiting()) == (1 + 2 + 3, [])


def test_killing_strike_costs_a_fate_point_and_cannot_be_evaded():
    fight = gifted("Killing Strike", blade(), fate=1)
    with pytest.raises(Invalid, match="switches"):
        fight.attack(switches=["killing_strike"])

    fight.attack(70, 4, mode="all_out", switches=["killing_strike"])
    assert (fight.wounds(), fight["Kael"].taken("fate")) == (4, 1)

    fight.next_round()
    with pytest.raises(NotAllowed, match="no fate point"):
        fight.attack(mode="all_out", switches=["killing_strike"])


@pytest.mark.parametrize(
    ("gifts", "mode", "needs"),
    [
        # Needing 50, 30 is three degrees.
        ("Inescapable Attack", "standard", 60 - 30),
        ("Inescapable Attack (Melee)", "standard", 60),
        ("Inescapable Attack", "burst", 60),
    ],
)
def test_inescapable_attack(gifts, mode, needs):
    fight = gifted(gifts, gun(), ork=ork(ag=60, dodge=0))

    fight.attack(30, mode=mode)

    assert needed(fight, "evade", how="dodge") == needs
    assert "Inescapable" not in said(fight.answer("evade", 99, how="dodge"))


def test_blademaster_rerolls_one_miss_in_a_round():
    fight = gifted("Blademaster", blade(damage_type="rending"))
    assert odds(fight).items() >= {"To hit": 75, "To hit, without the reroll": 50}.items()
    assert odds(gifted("Blademaster", blade("bladed")))["To hit"] == 75
    assert odds(gifted("Blademaster", blade(damage_type="impact")))["To hit"] == 50

    assert fight.attack(51, 50).result["hit"]
    assert not fight.attack(51, runner=OVERRIDING_GM).result["hit"]
    fight.next_round()
    assert not fight.attack(51, 52).result["hit"]


def test_blademasters_reroll_comes_before_fates():
    fight = gifted("Blademaster", blade("bladed"), fate=1)
    reroll = ["a fate point to reroll, if it fails"]
    assert odds(fight, using=reroll)["To hit"] == 87.5

    fight.attack(51, 50, using=reroll)

    assert fight["Kael"].taken("fate") == 0


@pytest.mark.parametrize(
    ("gifts", "penalty"),
    [
        ("Two-Weapon Wielder", 20),
        ("Two-Weapon Wielder; Ambidextrous", 10),
        ("Two-Weapon Wielder; Two-Weapon Master; Ambidextrous", 0),
    ],
)
def test_two_weapons_in_one_half_action_or_a_charge(gifts, penalty):
    fight = gifted(gifts, blade(), pistol(), blade(name="knife"))
    assert fight.to_hit(weapon="blade") == 50
    assert fight.to_hit("charge", weapon="blade", second_weapon="knife") == 60 - penalty

    both = {"weapon": "blade", "second_weapon": "pistol", "second_mode": "burst", "range": "short"}
    assert fight.attack(51 - penalty, 50 - penalty, **both).result["hits"] == 1
    assert fight.item("pistol").charges_left == 27
    assert fight.act("Kael", "other_action", takes="half").summaries


@pytest.mark.parametrize(
    ("gifts", "second"),
    [("", pistol()), ("Two-Weapon Wielder (Melee)", pistol()), ("Two-Weapon Wielder", gun())],
)
def test_a_second_weapon_takes_the_talent_and_one_hand(gifts, second):
    with pytest.raises(Invalid, match="second_weapon"):
        gifted(gifts, blade(), second).attack(weapon="blade", second_weapon=second.id)


def test_without_the_talent_a_charges_penalty_is_only_offered():
    fight, both = Duel(blade(), blade(name="knife")), {"weapon": "blade", "second_weapon": "knife"}

    assert (fight.to_hit("charge", **both), fight.to_hit("charge", using=["two weapons"], **both)) == (60, 40)


def test_frenzy_takes_a_turn_and_lasts_the_fight():
    fight = gifted("Frenzy", blade())
    fight.act("Kael", "frenzy")
    with pytest.raises(NotAllowed, match="no Half action"):
        fight.attack()

    stats = [DARK_HERESY.value(fight["Kael"], each) for each in ("ws", "s", "t", "wp", "bs", "int", "fel")]
    assert stats == [50, 40, 40, 40, 20, 10, 10]
    assert fight.given("Kael", "stunned", "pinned").conditions("Kael") == ["frenzied"]

    fight.next_turn()
    fight.act("Mira", "attack", 1, target="Kael")
    assert ways_to_evade(fight) == ["dodge"]

    fight.run(turns.end)
    assert fight.conditions("Kael") == []


def test_leap_up_is_free():
    fight = gifted("Leap Up").given("Kael", "prone")
    fight.act("Kael", "other_action", takes="full")

    fight.act("Kael", "stand_up")

    assert fight.conditions("Kael") == []


def test_hip_shooting_is_a_full_move_and_a_single_shot():
    fight = gifted("Hip Shooting", gun()).engaged("Kael", "Grot")

    shot = fight.act("Kael", "hip_shot", 50, target="Ork")

    assert "Full move: up to 6 m." in said(shot)
    assert fight.waiting() == [("Grot", "opportunity_attack"), ("Ork", "evade")]
    with pytest.raises(NotAllowed, match="no Half action"):
        fight.act("Kael", "aim")


@pytest.mark.parametrize("action", ["frenzy", "hip_shot"])
def test_a_talents_action_needs_the_talent(action):
    with pytest.raises(NotAllowed, match="lacks the talent"):
        Duel(gun()).act("Kael", action)
