from dataclasses import replace

import pytest

from rules.combat import turns
from rules.conditions import Condition, Until
from rules.effects import Lasts, Remember, Reorder, SetStatus
from rules.errors import Invalid, NotAllowed
from rules.sheet import Status
from tests.rules.builders import hero
from tests.rules.fights import on_side
from tests.rules.previews import press
from tests.rules.wrath_glory.skirmish import pools, skirmish, standoff, thug


def cast(names):
    """Capitals are the players' characters, and small letters the GM's."""
    return [hero(name=name) if name.isupper() else thug(name=name) for name in names]


def turns_taken(fight, count):
    taken = ""
    for _ in range(count):
        taken += fight.scene.active
        fight.next_turn()
    return taken


def arrive(fight, sheet, **initiative):
    scene = fight.scene
    sheets, order = {**scene.sheets, sheet.id: sheet}, (*scene.order, sheet.id)
    fight.scene = replace(scene, sheets=sheets, order=order, initiative={**scene.initiative, **initiative})
    fight.run(lambda play: turns.join(play, [sheet.id]))


@pytest.mark.parametrize(("names", "order"), [("abAB", "AaBb"), ("abcA", "Aabc"), ("ABCa", "AaBC")])
def test_sides_alternate_with_the_players_first_in_every_round(names, order):
    assert turns_taken(skirmish(*cast(names)), 8) == order * 2


def test_all_of_the_gms_sides_share_one_place():
    assert turns_taken(skirmish(*cast("ABa"), on_side("beasts", hero(name="b"))), 4) == "AaBb"


def test_initiative_given_by_hand_is_plain_descending_order():
    fight = standoff(*cast("ABab"))
    fight.scene = replace(fight.scene, initiative={"a": 9, "b": 7, "B": 15, "A": 0})

    arrive(fight.start(), thug(name="c"), c=8)

    assert turns_taken(fight, 10) == "BacbA" * 2


def test_someone_hidden_leaves_no_gap_in_the_rotation():
    assert turns_taken(skirmish(thug(name="h", hidden=True), *cast("ABab")), 5) == "AaBbh"


def test_a_newcomer_is_seated_where_their_side_is_missing_a_turn():
    fight = skirmish(*cast("ABCa"))

    arrive(fight, thug(name="b"))

    assert turns_taken(fight, 5) == "AaBbC"


def test_a_side_keeps_its_turn_when_the_one_who_was_to_take_it_falls():
    fight = skirmish(*cast("ABCabc"))

    fight.do(SetStatus("a", Status.DEAD))

    assert turns_taken(fight, 10) == "AbBcC" * 2


def test_a_side_chooses_who_takes_its_next_turn():
    fight = skirmish(*cast("ABCabc"))

    press(fight, "C", "Take our side’s next turn")
    fight.act("a", "go_next", who="c")

    assert turns_taken(fight, 6) == "AcCaBb"


def test_whoever_is_up_can_let_an_ally_go_first_until_they_have_begun():
    fight = skirmish(*cast("ABCab"))

    fight.act("A", "hand_over", who="C")
    fight.act("C", "move")

    with pytest.raises(NotAllowed, match="C has already begun"):
        fight.act("C", "hand_over", who="B")
    assert turns_taken(fight, 5) == "CaBbA"


def test_a_turn_that_is_handed_over_does_not_count_against_a_condition():
    dazed = Condition("dazed", until=Until.TURNS, turns=2)
    fight = skirmish(hero(name="A", conditions=(dazed,)), *cast("Ba"))

    press(fight, "A", "Let B go first")

    assert turns_taken(fight, 5) == "BaABa"
    assert fight.conditions("A") == ["dazed"]
    fight.next_turn()
    assert fight.conditions("A") == []


def test_1_glory_seizes_a_second_turn_in_a_row_but_not_a_third():
    fight = skirmish(*cast("ABCabc"))
    with pytest.raises(NotAllowed, match="no Glory"):
        fight.act("B", "seize")
    fight.do(Remember(None, "glory", 3, Lasts.GAME))

    press(fight, "B", "Seize the initiative · 1 Glory")

    assert (turns_taken(fight, 1), pools(fight)["glory"]) == ("A", 2)
    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("C", "seize")
    assert turns_taken(fight, 11) == "BaCbc" + "AaBbCc"


@pytest.mark.parametrize(("acting", "swap"), [("A", "go_next"), ("B", "hand_over")])
def test_giving_the_seized_turn_to_another_does_not_allow_a_third(acting, swap):
    fight = skirmish(*cast("ABCabc"))
    fight.do(Remember(None, "glory", 3, Lasts.GAME))
    fight.act("B", "seize", who="B")
    turns_taken(fight, "AB".index(acting))
    fight.act("B", swap, who="C")
    turns_taken(fight, "BA".index(acting))

    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("B", "seize", who="B")

    assert (turns_taken(fight, 2), pools(fight)["glory"]) == ("Ca", 2)


def test_someone_who_gave_a_seized_turn_away_can_seize_when_their_own_comes():
    fight = skirmish(*cast("ABCDabc"))
    fight.do(Remember(None, "glory", 3, Lasts.GAME))
    fight.act("B", "seize", who="B")
    fight.act("C", "go_next", who="C")
    assert turns_taken(fight, 3) == "ACa"

    fight.act("B", "seize", who="D")

    assert turns_taken(fight, 3) == "BDb"


@pytest.mark.parametrize("turns_since", [0, 1])
def test_a_turn_that_was_seized_in_release_0_1_still_allows_no_third(turns_since):
    fight = skirmish(*cast("ABCabc"))
    fight.do(Remember(None, "glory", 3, Lasts.GAME), Reorder(tuple("ABaCbc")))
    turns_taken(fight, turns_since)
    fight.scene = replace(fight.scene, facts={(None, "glory"): fight.scene.facts[None, "glory"]})
    fight.do(Remember(None, "seizing", ["A", "B"], Lasts.ROUND))

    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("C", "seize", who="C")


def test_a_side_cannot_seize_twice_in_one_turn():
    fight = skirmish(*cast("ABCabc"))
    fight.do(Remember(None, "glory", 3, Lasts.GAME))
    fight.act("B", "seize", who="B")

    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("C", "seize", who="C")


def test_a_side_that_ends_one_round_and_begins_the_next_can_seize_only_later():
    fight = skirmish(*cast("ABCDab"))
    fight.do(Remember(None, "glory", 3, Lasts.GAME))
    assert turns_taken(fight, 6) == "AaBbCD"

    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("B", "seize", who="B")
    assert turns_taken(fight, 2) == "Aa"
    fight.act("C", "seize", who="C")

    assert turns_taken(fight, 3) == "BCb"


def test_a_refusal_to_seize_does_not_give_away_that_someone_hidden_had_a_turn():
    fight = skirmish(*cast("ABa"), replace(thug(name="h"), hidden=True))
    fight.do(Remember(None, "glory", 3, Lasts.GAME))
    assert turns_taken(fight, 4) == "AaBh"

    with pytest.raises(NotAllowed, match="more than two turns in a row"):
        fight.act("B", "seize", who="B")


def test_the_gm_seizes_with_ruin_during_their_own_turn():
    fight = skirmish(*cast("ABab"))
    with pytest.raises(NotAllowed, match="only during one of its own turns"):
        fight.act("b", "seize")
    fight.next_turn()

    press(fight, "a", "Seize the initiative · 1 Ruin")

    assert (turns_taken(fight, 3), pools(fight)["ruin"]) == ("abB", 1)


def test_someone_whom_the_gm_moves_down_after_their_turn_cannot_be_handed_another():
    fight = skirmish(*cast("ABCa"))
    turns_taken(fight, 2)
    fight.run(lambda play: turns.move(play, tuple("aBCA")))

    with pytest.raises(Invalid, match="not one of the choices"):
        fight.act("B", "hand_over", who="A")
