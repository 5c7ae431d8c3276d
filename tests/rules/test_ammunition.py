import pytest

from rules import ammunition
from rules.combat import reloading
from rules.combat.play import Play
from rules.effects import MarkUsed, SetCharges
from rules.errors import Invalid, NotAllowed
from rules.gear import Hindrance, Kind, State
from rules.modifiers import Modifier
from tests.rules.builders import DARK_HERESY, INQUISITOR, WRATH_GLORY, acolyte, agent, hero, item
from tests.rules.fights import Fight

HOT, PLAIN = "Hot-shot charge pack", "Charge pack"


def gun(name="lasgun", left=0, reload="half"):
    profile = {"class": "basic", "damage": "1d10+3", "range": 100, "reload": reload}
    return item(name, Kind.WEAPON, charges=60, charges_left=left, ammunition="las", profile=profile)


def packs(name, quantity=2, **details):
    return item(name, Kind.CONSUMABLE, quantity=quantity, **{"ammunition": "las"} | details)


def armed(*gear):
    return Fight(DARK_HERESY, acolyte(*gear))


def shots(fight):
    lasgun = fight.item("lasgun")
    return lasgun.charges_left, lasgun.charges, lasgun.loaded and lasgun.loaded.name


def test_ordinary_rounds_are_used_before_special_ones_listed_ahead_of_them():
    fight = armed(gun(), packs(HOT), packs(PLAIN))

    fight.act("Vex", "reload")

    assert shots(fight) == (60, 60, None)
    assert (fight.item(HOT).quantity, fight.item(PLAIN).quantity) == (2, 1)


def test_a_full_gun_takes_one_hot_shot_and_going_back_restores_the_clip():
    fight = armed(gun(left=60), packs(HOT), packs(PLAIN))

    play = fight.act("Vex", "reload", ammunition=HOT)
    assert shots(fight) == (1, 1, HOT)
    assert play.summaries[0].text == f"Vex reloads lasgun with {HOT}: 1 reload left."

    fight.act("Vex", "reload", ammunition=PLAIN)
    assert shots(fight) == (60, 60, None)


def test_the_loaded_kind_is_kept_to_until_it_runs_out():
    fight = armed(gun(), packs(PLAIN), packs(HOT))
    fight.act("Vex", "reload", ammunition=HOT)
    seen = []

    for _ in range(2):
        fight.do(SetCharges("lasgun", 0))
        fight.act("Vex", "reload")
        seen.append(shots(fight))

    assert seen == [(1, 1, HOT), (60, 60, None)]


@pytest.mark.parametrize("asked", [{}, {"ammunition": PLAIN}])
def test_a_full_gun_is_not_reloaded_with_the_same_kind(asked):
    with pytest.raises(NotAllowed, match="already full"):
        armed(gun(left=60), packs(PLAIN), packs(HOT)).act("Vex", "reload", **asked)


def test_rounds_for_another_gun_are_no_choice():
    with pytest.raises(Invalid, match="ammunition"):
        armed(gun(), packs(PLAIN), packs("Bolts", ammunition="bolt")).act("Vex", "reload", ammunition="Bolts")


def test_the_one_empty_gun_still_picks_itself_beside_a_full_one():
    fight = armed(gun("spare", left=60), gun(), packs(PLAIN), packs(HOT))

    fight.act("Vex", "reload")

    assert shots(fight) == (60, 60, None)


def test_a_slow_reload_remembers_what_was_chosen():
    fight = armed(gun(left=60, reload="2_full"), packs(PLAIN), packs(HOT)).start_as_listed()
    fight.act("Vex", "reload", ammunition=HOT)
    assert shots(fight) == (60, 60, None)

    fight.next_round()
    fight.run(lambda play: reloading.from_the_sheet(play, fight.item("lasgun")), "Vex")

    assert shots(fight) == (1, 1, HOT)


def test_there_is_a_choice_only_when_another_kind_is_carried():
    def offered(*gear):
        vex = armed(*gear)["Vex"]
        return [each.id for each in ammunition.kinds(DARK_HERESY, vex, vex.gear[0])]

    assert offered(gun(), packs(PLAIN), packs("More packs")) == []
    assert offered(gun(), packs(HOT), packs(PLAIN)) == [PLAIN, HOT]
    assert offered(gun(left=60), packs(HOT), packs(PLAIN)) == [HOT]


def test_an_empty_gun_has_a_button_for_each_other_kind():
    fight = armed(gun(), packs(HOT), packs(PLAIN)).start_as_listed()

    offered = DARK_HERESY.fighting.actions["reload"].suggest(Play(fight.scene, "Vex"))

    assert [each.label for each in offered] == ["Reload", f"Load {HOT} × 2"]


def test_a_free_refill_is_of_ordinary_rounds():
    fight = armed(gun(), packs(HOT))
    fight.act("Vex", "reload")
    fight.do(SetCharges("lasgun", 0))

    fight.do(*ammunition.free_refill(DARK_HERESY, fight["Vex"], fight.item("lasgun")))

    assert shots(fight) == (60, 60, None)


def test_in_wrath_and_glory_special_rounds_take_the_place_of_a_point_of_ammo():
    boltgun = item(
        "gun", Kind.WEAPON, traits=["uses_ammo"], ammunition="las", hindrances=[Hindrance.OUT_OF_AMMO]
    )
    fight = Fight(WRATH_GLORY, hero(boltgun, packs("Kraken", modifiers=(Modifier("damage", 1),))))

    fight.act("Vex", "reload", ammunition="Kraken")
    assert (fight.item("gun").loaded.name, fight["Vex"].taken("ammo")) == ("Kraken", 0)

    fight.act("Vex", "reload", ammunition="ordinary")
    assert (fight.item("gun").loaded, fight["Vex"].taken("ammo")) == (None, 1)


def test_in_inquisitor_the_kind_is_chosen_as_the_gun_is_readied():
    stubber = item("gun", Kind.WEAPON, traits=["ranged"], charges=6, ammunition="las")
    fight = Fight(
        INQUISITOR, agent(stubber, packs(PLAIN), packs("Dumdums", modifiers=(Modifier("damage", 2),)))
    )

    fight.act("Vex", "ready_weapon", ammunition="Dumdums")

    assert (fight.item("gun").loaded.name, fight.item("Dumdums").quantity) == ("Dumdums", 1)


def test_using_a_weapon_uses_the_mods_that_work():
    mods = item("sight", fitted_to="lasgun"), item("grip", fitted_to="lasgun", state=State.FAULTY)
    fight = armed(gun(), *mods, item("loose", Kind.MOD))

    fight.do(MarkUsed("lasgun"))

    assert [each.name for each in fight["Vex"].gear if each.used] == ["lasgun", "sight"]
