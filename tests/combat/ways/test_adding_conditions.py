import pytest

from campaign.models import Condition
from tests.visitor import Visitor

SLOW = [{"target": "armour", "amount": -1, "when": ""}]


def form(fight, who="gm"):
    return Visitor(getattr(fight.table, who)).open("add-condition", fight.kael)


def kept(name, *columns):
    return Condition.objects.values_list(*columns).get(name=name)


@pytest.mark.parametrize("hidden", [{"turns": "1"}, {"turns": "soon"}, {"test_stat": "nonsense"}])
def test_a_box_that_the_form_hides_does_not_count(fight, hidden):
    form(fight).save(hidden, name="prone", until="ended")

    assert kept("prone", "until", "turns", "test_stat") == ("ended", 0, "")


def test_one_tap_on_stunned_asks_how_long_and_more_turns_are_added_as_the_game_adds_them(fight):
    asking = form(fight).submit(name="stunned")

    assert (asking.errors, asking.values["until"]) == ({"turns": "Say how many turns it lasts."}, ["turns"])
    asking.save(turns="2")
    form(fight).submit(name="stunned").save(turns="4")
    assert fight.conditions("Kael") == {"stunned": 2 + (2 if fight.system == "dark_heresy" else 4)}


def test_a_stun_with_no_end_is_there_for_the_asking_and_can_be_given_one_later(fight):
    form(fight).submit(name="Stunned").save(until="ended")
    assert kept("stunned", "until") == ("ended",)

    fight.afflict("Kael", "stunned", turns=3)

    assert kept("stunned", "until", "turns") == ("turns", 3)


@pytest.mark.parametrize("door", ["page", "API"])
def test_new_details_apply_to_a_condition_that_is_added_again(fight, door):
    fight.afflict("Kael", "poisoned", turns=2, reminder="Mild")
    again = {"name": "poisoned", "until": "turns", "turns": 1, "reminder": "Worse"}

    if door == "page":
        form(fight).save(again, modifiers="-1 Armour", visible=[])
    else:
        fight.gm.create(f"{fight.sheet('Kael')}conditions/", **again, modifiers=SLOW, visible=False)

    assert kept("poisoned", "turns", "reminder", "modifiers", "visible") == (3, "Worse", SLOW, False)
    assert fight.rival.get(fight.sheet("Kael"))["conditions"] == []


@pytest.mark.parametrize("who", ["gm", "player"])
@pytest.mark.parametrize("duration", [{"until": "turns", "turns": 1}, {"until": "ended"}])
def test_what_is_left_blank_is_kept_and_a_secret_stays_one(fight, who, duration):
    fight.afflict("Kael", "poisoned", turns=2, reminder="Mild", modifiers=SLOW, visible=False)

    form(fight, who).save(duration, name="poisoned")

    assert kept("poisoned", "until", "reminder", "modifiers", "visible") == (
        duration["until"],
        "Mild",
        SLOW,
        False,
    )
    assert not any("poisoned" in entry["summary"] for entry in fight.log(fight.rival))


def test_a_shorter_time_is_refused_in_words_that_say_why(fight):
    fight.afflict("Kael", "poisoned")

    refusal = form(fight).submit(name="poisoned", until="round_ends")

    assert "Kael is already poisoned, for longer than that." in refusal.text
