import pytest

from rules.effects import Damage
from rules.errors import NotAllowed
from rules.gear import Hindrance
from tests.rules.builders import hero
from tests.rules.fights import OVERRIDING_GM, heard
from tests.rules.previews import buttons, press, preview
from tests.rules.wrath_glory.skirmish import chainsword, gun, skirmish, standoff, suffering, thug


def showing(icons):
    """Five dice."""
    return [4] * icons + [2] * (5 - icons)


def able(*gear, **details):
    return hero(*gear, strength=5, intellect=5, **details)


@pytest.mark.parametrize(
    ("hindrance", "label", "dn", "cost"),
    [
        (Hindrance.JAMMED, "Clear the jam · Combat Action, Tech DN 2", 2, "combat"),
        (Hindrance.MALFUNCTIONING, "Fix the malfunction · Combat Action, Tech DN 4", 4, "combat"),
        (Hindrance.STUCK, "Pull it free · Simple Action, Strength DN 3", 3, "simple"),
    ],
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_a_weapon_is_put_right_by_its_button_at_its_cost_and_dn(hindrance, label, dn, cost, short_by):
    fight = skirmish(able(chainsword(hindrances=[hindrance])))
    assert buttons(fight, "Vex")[label][1].item == "chainsword"

    play = press(fight, "Vex", label, *showing(dn - short_by))

    assert fight.item("chainsword").usable == (not short_by)
    assert "chainsword" not in " ".join(heard(play.lines + play.summaries, "enemies"))
    with pytest.raises(NotAllowed, match=f"no {cost.title()} Action left"):
        fight.act("Vex", "other_action", cost=cost)


@pytest.mark.parametrize(
    ("condition", "label", "dn"),
    [
        ("restrained", "Break free · Simple Action, Strength DN 4", 4),
        ("blinded", "Clear the eyes · Combat Action, Medicae DN 2", 2),
    ],
)
@pytest.mark.parametrize("short_by", [0, 1])
def test_a_condition_is_ended_by_its_button_at_its_dn(condition, label, dn, short_by):
    fight = skirmish(able(conditions=suffering(condition)))
    assert buttons(fight, "Vex")[label][1].condition == condition

    press(fight, "Vex", label, *showing(dn - short_by))

    assert fight.conditions("Vex") == [condition] * short_by


def test_anyone_can_treat_blindness():
    fight = skirmish(able(), hero(name="Ally", conditions=suffering("blinded")))

    press(fight, "Vex", "Clear Ally’s eyes · Combat Action, Medicae DN 2", *showing(2))

    assert fight.conditions("Ally") == []


@pytest.mark.parametrize(
    ("track", "verb", "left", "conditions"),
    [("wounds", "Stabilise", 4, ["prone"]), ("shock", "Revive", 3, [])],
)
def test_a_medic_brings_the_dying_and_the_exhausted_back_to_their_maximum(track, verb, left, conditions):
    fight = skirmish(able(), hero(name="Ally"))
    fight.do(Damage("Ally", track, 9))

    press(fight, "Vex", f"{verb} Ally · Combat Action, Medicae DN 3", *showing(3))

    assert (fight["Ally"].taken(track), fight.conditions("Ally")) == (left, conditions)


def test_a_reliable_weapon_adds_a_die_to_its_repair():
    fight = standoff(hero(gun("reliable", hindrances=[Hindrance.JAMMED])))

    assert preview(fight, "Vex", "clear_jam")[1].count == 3


def test_a_dropped_weapon_is_picked_up_with_a_simple_action_before_anything_else():
    fight = skirmish(hero(gun()), thug())
    fight.act("Vex", "complication", row="weapon_jam")
    fight.act("Vex", "complication", weapon="gun", row="dropped_weapon")

    with pytest.raises(NotAllowed, match="gun is out of reach"):
        fight.act("Vex", "clear_jam")
    press(fight, "Vex", "Pick it up · Simple Action")
    assert (fight.item("gun").equipped, fight.item("gun").trouble) == (True, "jammed")


def test_standing_up_is_free():
    fight = skirmish(hero(conditions=suffering("prone")))

    press(fight, "Vex", "Stand up · Free Action")

    assert fight.conditions("Vex") == []
    assert heard(fight.act("Vex", "move").summaries, "enemies") == ["Vex moves."]


def test_reloading_takes_the_simple_action_and_1_ammo():
    fight = skirmish(hero(gun(hindrances=[Hindrance.OUT_OF_AMMO])))

    press(fight, "Vex", "Reload · Simple Action, 1 Ammo")

    assert (fight.item("gun").usable, fight["Vex"].taken("ammo")) == (True, 1)
    with pytest.raises(NotAllowed, match="no Simple Action left"):
        fight.act("Vex", "other_action")


def test_with_no_ammo_left_only_the_gm_can_allow_a_reload():
    fight = skirmish(hero(gun(hindrances=[Hindrance.OUT_OF_AMMO]), health={"ammo": 3}))

    with pytest.raises(NotAllowed, match="Vex has no Ammo left"):
        fight.act("Vex", "reload")
    fight.act("Vex", "reload", runner=OVERRIDING_GM)
    assert (fight.item("gun").usable, fight["Vex"].taken("ammo")) == (True, 3)
