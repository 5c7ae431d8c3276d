import pytest

from tests.combat.skirmish import Skirmish
from tests.visitor import nothing_changes

FATE = "a fate point"


def odds(fight, api, action, expect=200, **inputs):
    return fight.act(api, "Kael", f"{action}/odds", expect, **inputs)


@pytest.fixture
def kael(fight):
    fight.enlist("Kael", stats={"wp": 45, "fate": 1})
    return fight.player


def test_it_gives_the_next_roll_with_its_working_modifiers_and_exact_odds(fight, kael):
    with nothing_changes():
        answer = odds(fight, kael, "test", stat="wp", modifier=-10)

    assert answer["needs"] == {"count": 1, "sides": 100, "label": "Willpower"}
    assert answer["working"] == "Willpower 45 − 10 modifier = 35"
    assert answer["odds"] == {"Willpower": "7/20"}
    assert answer["modifiers"][:2] == [
        {"label": "modifier", "amount": -10, "unit": "", "offered": False, "applied": True},
        {"label": FATE, "amount": 10, "unit": "", "offered": True, "applied": False},
    ]


def test_the_odds_follow_the_modifiers_that_are_added_and_left_out(fight, kael):
    answer = odds(fight, kael, "test", stat="wp", modifier=-10, using=[FATE], without=["modifier"])

    assert answer["odds"] == {"Willpower": "11/20"}


def test_even_with_all_its_dice_nothing_happens(fight, kael):
    with nothing_changes():
        answer = odds(fight, kael, "test", stat="wp", using=[FATE], dice=[12])

    assert (answer["needs"], answer["odds"]) == (None, {})


@pytest.mark.parametrize(
    "mistake", [{"stat": "luck"}, {"dice": [101]}, {"dice": [1, 2]}, {"roll_rest": True}]
)
def test_a_mistake_is_named(fight, kael, mistake):
    assert odds(fight, kael, "test", 400, **{"stat": "wp"} | mistake)["errors"].keys() == mistake.keys()


def test_what_the_rules_forbid_has_odds_only_for_a_gm_who_overrides(under_way):
    under_way.next_turn()
    punch = {"target": under_way.ids["Vex"]}

    assert odds(under_way, under_way.gm, "attack", 409, **punch)["code"] == "not_allowed"
    odds(under_way, under_way.player, "attack", 403, override=True, **punch)
    assert "To hit" in odds(under_way, under_way.gm, "attack", override=True, **punch)["odds"]


def test_a_prompt_has_odds_and_stays_open(fight):
    fight.add("Kael", 15, stats={"wp": 45})
    fight.start(Vex=10)
    fight.afflict("Kael", "pinned", test_stat="wp")
    [prompt], player = fight.next_turn()["prompts"], fight.player

    # Willpower 45, and +30 since nobody has shot at him.
    with nothing_changes():
        assert player.post(f"prompts/{prompt['id']}/odds/")["odds"] == {"To stop being pinned": "3/4"}


def test_only_the_gm_gets_odds_that_rest_on_a_rivals_defence(db):
    fight = Skirmish("wrath_glory")
    fight.enlist("Kael", stats={"agility": 2})
    gun = fight.give("Kael", catalogue="plasma-pistol", equipped=True)
    slow, quick = (fight.enlist(f"Grull {each}", stats={"initiative": each}) for each in (2, 4))

    def shot(api, target):
        return odds(fight, api, "attack", weapon=gun, target=target)

    assert [shot(fight.gm, each)["odds"]["To hit"] for each in (slow, quick)] == ["3/4", "5/36"]
    assert shot(fight.player, slow) == shot(fight.player, quick)


def test_a_hidden_target_is_no_different_from_one_who_does_not_exist(under_way):
    under_way.hide("Vex")

    def shot(target):
        return odds(under_way, under_way.player, "attack", 400, target=target)

    assert shot(under_way.ids["Vex"]) == shot("nobody")


def test_it_gives_the_forms_reminders_and_none_of_a_rivals(fight, kael):
    gun = fight.give("Kael", catalogue="autogun", traits=["ranged", "Soul drinker"], equipped=True)
    target = fight.enlist("Vex")
    fight.gm.create(f"{fight.sheet('Vex')}talents/", name="Secret pact")

    answer = odds(fight, kael, "attack", weapon=gun, target=target)

    assert answer["reminders"] == ["Not automated: Soul drinker."]
