import pytest

from rules.dark_heresy.costs import halves_left
from rules.errors import NotAllowed
from rules.gear import Kind, State
from tests.rules.builders import acolyte, item, worn
from tests.rules.dark_heresy.psychic.coven import battle, gathering
from tests.rules.dark_heresy.timing.cast import buttons, weapon
from tests.rules.fights import said
from tests.rules.previews import preview


def scope(**details):
    return item("scope", Kind.TOOL, traits=["aetheroscope"], **details)


def struck(*gear, damage=6, traits=("force",), **nim):
    """Vex has armour 4 and Toughness bonus 3, and Nim has Strength bonus 3 and psy rating 3."""
    fight = battle(weapon("staff", "melee", *traits), *gear, vex=acolyte(worn("flak", 4)), **nim)
    fight.act("Nim", "attack", 25, weapon="staff", target="Vex")
    fight.answer("evade", how="take")
    fight.answer("roll_damage", damage)
    return fight


@pytest.mark.parametrize(("nim", "target"), [({"psy_rating": 0}, 30), ({}, 60), ({"psyniscience": 10}, 70)])
def test_an_aetheroscope_lets_anyone_test_psyniscience_and_gives_a_psyker_30(nim, target):
    fight = gathering(scope(), **nim)

    assert fight.act("Nim", "read_aetheroscope", target).result["success"]
    assert not fight.act("Nim", "read_aetheroscope", target + 1).result["success"]
    assert fight.item("scope").used


@pytest.mark.parametrize(
    ("roll", "backlash", "state"), [(74, "phenomena", State.WORKING), (75, "perils", State.DESTROYED)]
)
def test_doubles_stir_the_warp_and_perils_destroy_it(roll, backlash, state):
    fight = gathering(scope(), psy_rating=0)

    assert fight.act("Nim", "read_aetheroscope", 22, roll).result["backlash"] == backlash
    assert fight.item("scope").state == state


@pytest.mark.parametrize(
    ("trouble", "why"), [({"state": State.DESTROYED}, "destroyed"), ({"hindrances": ["dropped"]}, "dropped")]
)
def test_a_wrecked_or_dropped_aetheroscope_cannot_be_read(trouble, why):
    with pytest.raises(NotAllowed, match=why):
        gathering(scope(**trouble)).act("Nim", "read_aetheroscope", 10)


def test_reading_is_a_button_only_outside_a_fight():
    assert "Read the scope" in buttons(gathering(scope()), "Nim")
    assert "Read the scope" not in buttons(battle(scope()), "Nim")


def test_a_psyker_who_wounds_with_a_force_weapon_may_channel():
    assert struck().waiting() == [("Nim", "channel_force")]


@pytest.mark.parametrize("change", [{"damage": 1, "s": 5}, {"traits": ()}, {"psy_rating": 0}])
def test_there_is_no_channelling_without_a_wound_a_force_weapon_and_a_psyker(change):
    assert struck(**change).waiting() == []


def test_winning_deals_a_d10_a_degree_past_armour_and_toughness():
    fight = struck()
    fight.answer("channel_force", 40)
    fight.answer("resist_force", 31, 3, 4)

    assert fight["Vex"].taken("wounds") == 8 + 3 + 4


def test_a_stronger_will_takes_nothing_more():
    fight = struck()
    fight.answer("channel_force", 40)

    assert fight.answer("resist_force", 19).result == {"resisted": True}
    assert fight["Vex"].taken("wounds") == (6 + 3 + 3) - (4 - 3) - 3


def test_channelling_takes_a_half_action_and_never_stirs_the_warp():
    fight = struck()

    assert fight.answer("channel_force", 22).result["backlash"] == "none"
    assert halves_left(fight.scene, fight["Nim"]) == 0


def test_a_psyker_with_no_half_action_left_is_not_asked_to_channel():
    fight = battle(weapon("staff", "melee", "force"))
    fight.act("Nim", "attack", 25, weapon="staff", target="Vex", mode="all_out")
    fight.answer("evade", how="take")

    assert "no Half action left" in said(fight.answer("roll_damage", 3))
    assert fight.waiting() == []


def test_a_psy_focus_adds_10_to_channelling():
    focus = item("charm", traits=["psy_focus"])

    assert struck(focus).answer("channel_force", 60).result["success"]
    assert not struck(focus).answer("channel_force", 61).result["success"]
    assert not struck().answer("channel_force", 51).result["success"]


def scope_offers(fight, stat="psyniscience"):
    play, _ = preview(fight, "Nim", "test", stat=stat)
    return {label: each.term.amount for label, each in play.considerations.items() if each.term.item}


@pytest.mark.parametrize(
    ("nim", "bonus"), [({"psy_rating": 0}, 20), ({}, 20 + 30), ({"psyniscience": 0}, 30)]
)
def test_a_plain_psyniscience_test_offers_the_aetheroscope(nim, bonus):
    assert list(scope_offers(gathering(scope(), **nim)).values()) == [bonus]


def test_an_aetheroscope_is_offered_only_if_it_works_and_only_for_psyniscience():
    assert not scope_offers(gathering(scope(state=State.FAULTY)))
    assert not scope_offers(gathering(scope()), "awareness")


def test_a_ticked_aetheroscope_runs_the_same_risk_and_an_unticked_one_none():
    fight = gathering(scope())

    assert fight.act("Nim", "test", 22, stat="psyniscience").result == {"success": False, "degrees": 2}
    play = fight.act("Nim", "test", 22, 75, stat="psyniscience", using=list(scope_offers(fight)))

    assert (play.result["success"], play.result["backlash"]) == (True, "perils")
    assert fight.item("scope").state == State.DESTROYED


def test_a_ticked_aetheroscope_takes_a_half_action_of_their_own_turn():
    fight = battle(scope())
    ticked = {"stat": "psyniscience", "using": list(scope_offers(fight))}
    fight.act("Nim", "test", 12, **ticked)
    fight.act("Nim", "read_aetheroscope", 12)

    with pytest.raises(NotAllowed, match="no Half action left"):
        fight.act("Nim", "test", 12, **ticked)
    fight.next_turn()
    with pytest.raises(NotAllowed, match="not Nim’s turn"):
        fight.act("Nim", "test", 12, **ticked)
