"""An action's form or button does what it showed, or nothing. Kael is acting, and then come Vex and Mira."""

import pytest

from combat.models import Encounter
from tests.combat.pages.screens import press
from tests.combat.skirmish import Skirmish
from tests.visitor import GAMES, Visitor, nothing_changes

MISS = "90"


@pytest.fixture
def fight(db):
    fight = Skirmish()
    fight.enlist("Kael", stats={"bs": 40, "fate": 3})
    fight.give("Kael", catalogue="autogun", equipped=True)
    fight.start(Kael=15, Vex=10, Mira=5)
    return fight


@pytest.fixture
def attack(encounter, player):
    return press(player.visit("tracker", encounter), "Attack with Autogun")


def refused(form, **typed):
    with nothing_changes():
        answer = form.submit(**typed)
    assert answer.status in (400, 409), answer.text
    return answer


@pytest.fixture
def overwatch(fight, encounter, player):
    """Opened on Vex's turn. It is now Mira's."""
    fight.act(fight.player, "Kael", "overwatch")
    fight.next_turn()
    form = press(player.visit("tracker", encounter), "Fire overwatch")
    fight.next_turn()
    return form


@pytest.mark.parametrize("adjusted", [{}, {"range": "long"}, {"modifier": "10"}])
def test_overwatch_fires_at_whoever_was_ticked_although_the_turn_has_passed(overwatch, adjusted):
    form = overwatch.submit(adjusted, preview=1) if adjusted else overwatch

    shot = form.save(call=MISS).text

    assert "Vex" in shot
    assert "Mira" not in shot


def test_nobody_takes_the_place_of_a_target_who_has_left(fight, overwatch):
    fight.gm.delete(fight.place("Vex"))

    assert overwatch.submit(range="long", preview=1).values["target"] == []
    answer = refused(overwatch, call=MISS)

    assert "not one of the choices" in answer.text
    assert answer.values["unused"] == [MISS]


def test_a_shot_that_the_gm_has_just_rolled_is_not_fired_again(fight, overwatch):
    fight.act(fight.gm, "Kael", "fire_overwatch", target=fight.ids["Vex"], dice=[90])

    answer = refused(overwatch, call="15")

    assert "That has already been done: “Kael fires overwatch" in answer.text
    assert answer.values["call"] == ["15"]
    assert "Vex" in answer.save().text


def test_an_attack_that_was_opened_in_an_earlier_round_is_refused(fight, attack):
    fight.turns(3)

    assert "It is round 2, and Kael’s turn" in refused(attack, call=MISS).text


def test_an_attack_does_not_go_ahead_once_the_encounter_has_ended(fight, attack):
    fight.gm.post(f"{fight.url}end/")

    assert "Kael is no longer fighting" in refused(attack, call=MISS).text


def test_a_form_from_the_last_fight_does_not_act_in_the_next(fight, attack):
    fight.gm.post(f"{fight.url}end/")
    fight.url = fight.prepare("Second")
    fight.start(Kael=15, Vex=10)

    assert "Kael is now in Second" in refused(attack, call=MISS).text


def test_a_garbled_moment_is_no_server_error(fight, player):
    fight.gm.post(f"{fight.url}end/")
    form = player.press("action", fight.ids["Kael"], "attack")

    assert form.submit(seen=".x").status < 500


def test_garbled_odds_are_no_server_error(attack):
    assert attack.submit(odds=r'{"inputs": {}, "working": "\ud800"}').status < 500


def test_a_roll_is_not_judged_against_a_number_that_was_never_shown(fight, attack):
    fight.gm.patch(fight.sheet("Kael"), stats={"bs": 20})

    answer = refused(attack, call="35")

    assert "It was: Ballistic Skill 40" in answer.text
    assert "Ballistic Skill 20" in answer.text
    assert "misses" in answer.save().text


def test_what_is_typed_faster_than_the_preview_is_no_surprise(attack):
    assert "hit" in attack.save(modifier="30", call="65").text


def test_changes_that_do_not_bear_on_it_do_not_stop_it(fight, attack):
    fight.gm.post(f"{fight.sheet('Mira')}damage/", amount=2)
    fight.gm.post(f"{fight.sheet('Kael')}damage/", amount=1)
    fight.add("Zorn", 1)

    assert "misses Vex" in attack.save(call=MISS).text


def test_a_test_from_the_sheet_outlasts_the_round(fight, player):
    form = player.press("action", fight.ids["Kael"], "test", preset='{"stat": "bs"}')
    fight.act(fight.player, "Kael", "aim")
    fight.turns(3)

    assert "fails" in form.save(call=MISS).text


def test_two_people_who_both_heal_with_fate_spend_one_point(fight, player, gm):
    fight.gm.post(f"{fight.sheet('Kael')}damage/", amount=6)
    first, second = (each.press("action", fight.ids["Kael"], "heal_with_fate") for each in (gm, player))
    first.save(call="2")

    assert "already been done" in refused(second, call="2").text


def test_the_gm_overrides_only_the_objection_that_was_shown(fight, gm):
    fight.next_turn()
    form = gm.press("action", fight.ids["Kael"], "aim")
    assert "It is not Kael’s turn" in form.text
    fight.afflict("Kael", "stunned", turns=1)

    assert "has changed" in refused(form, override=1).text


def test_a_button_for_gear_that_has_gone_does_not_use_other_gear(fight, encounter, player):
    tracker = player.visit("tracker", encounter)
    [autogun] = fight.gm.list(f"{fight.sheet('Kael')}items/")
    fight.gm.delete(f"items/{autogun['id']}/")
    fight.give("Kael", catalogue="laspistol", equipped=True)

    assert press(tracker, "Attack with Autogun").values["weapon"] == []


def test_what_was_pre_filled_follows_a_new_choice_above_it(db):
    fight = Skirmish("wrath_glory")
    fight.enlist("Kael")
    fight.give("Kael", catalogue="lasgun", equipped=True)
    fight.start(Kael=15, Vex=10)
    fight.afflict("Vex", "prone")
    form = Visitor(fight.table.player).press("action", fight.ids["Kael"], "attack")

    assert form.submit(within_5m="on", preview=1).values["range"] == ["short"]
    chosen = form.submit(range="long", preview=1)
    assert chosen.submit(within_5m="on", preview=1).values["range"] == ["long"]


# An autogun's range is 80 m.
@pytest.mark.parametrize(("metres", "band"), [("2", "point_blank"), ("40", "short"), ("161", "long")])
def test_a_distance_ticks_its_range(attack, metres, band):
    assert attack.submit(metres=metres, preview=1).values["range"] == [band]


def test_a_tap_on_another_range_clears_the_distance(attack):
    tapped = attack.submit(metres="200", preview=1).submit(range="short", preview=1)

    assert (tapped.values["range"], tapped.values["metres"]) == (["short"], [""])
    assert "10 short range" in tapped.save(call=MISS).text


def test_a_distance_that_is_sent_before_its_preview_counts(attack):
    assert "10 long range" in attack.save(metres="200", call=MISS).text


@pytest.fixture
def shot_then_grenade(db):
    fight = Skirmish("inquisitor")
    fight.add("Kael", stats={"i": 20, "bs": 60})
    fight.add("Vex", stats={"i": 10})
    gun, grenade = (fight.give("Kael", catalogue=each, equipped=True) for each in ("boltgun", "frag-grenade"))
    fight.start()
    plan = [{"name": "shoot", "weapon": gun}, {"name": "throw_grenade", "weapon": grenade}]
    fight.act(fight.gm, "Kael", "declare", actions=plan, dice=[4, 4])
    return fight


@pytest.mark.parametrize("typing_first", [False, True])
def test_a_second_submit_of_a_shot_does_not_throw_the_grenade(shot_then_grenade, typing_first):
    table, encounter = shot_then_grenade.table, Encounter.objects.get()
    first, second = (
        press(Visitor(each).visit("tracker", encounter), "Shoot") for each in (table.gm, table.player)
    )
    first.save(call=MISS)
    if typing_first:
        second = second.submit(modifier="10", preview=1)

    assert "That has already been done" in refused(second, call=MISS).text


@pytest.mark.parametrize("game", GAMES)
def test_a_button_that_two_people_press_acts_once(db, game):
    fight = Skirmish(game)
    fight.start(Kael=15, Vex=10)
    if game == "inquisitor":
        fight.gm.patch(fight.sheet("Kael"), stats={"i": 60})
        fight.act(fight.gm, "Kael", "declare", actions=[{"name": "walk"}] * 2, dice=[4, 4, 4, 4])
    words = {"dark_heresy": "Aim", "inquisitor": "Perform the next", "wrath_glory": "Move"}[game]
    menus = [
        Visitor(each).open("actions", fight.ids["Kael"]) for each in (fight.table.gm, fight.table.player)
    ]
    first = press(menus[0], words)
    if "send" in first.values:
        first.save()

    with nothing_changes():
        assert "That has already been done" in press(menus[1], words).text
