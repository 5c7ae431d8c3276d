import pytest

from tests.visitor import nothing_changes


def test_removing_someone_who_has_acted_skips_nobody(under_way):
    under_way.next_turn()

    under_way.gm.delete(under_way.place("Kael"))

    assert under_way.order() == ["Vex", "Mira"]
    assert [under_way.turn(), *under_way.turns(2)] == [(1, "Vex"), (1, "Mira"), (2, "Vex")]


def test_removing_whoever_is_acting_passes_the_turn(under_way):
    under_way.gm.delete(under_way.place("Kael"))

    assert under_way.turn(under_way.player) == (1, "Vex")


def test_a_fight_that_everyone_has_left_goes_on_when_someone_returns(fight):
    fight.start(Kael=1)
    fight.gm.delete(fight.place("Kael"))
    assert [fight.turn(), *fight.turns(1)] == [(1, None), (1, None)]

    fight.add("Kael", 1)

    assert fight.turn() == (1, "Kael")


def test_a_slower_newcomer_acts_this_round_and_a_faster_one_the_next(fight):
    fight.start(A=15, B=10)
    fight.afflict("B", "on fire", turns=3)
    fight.next_turn()

    fight.add("C", 12)
    fight.add("D", 5)

    assert (fight.order(), fight.turn()) == (["A", "C", "B", "D"], (1, "B"))
    [burning] = fight.prompts()
    fight.gm.post(f"prompts/{burning['id']}/answer/", dice=[5, 10])
    assert fight.turns(3) == [(1, "D"), (2, "A"), (2, "C")]
    assert fight.conditions("B") == {"on fire": 2}


def test_a_newcomer_rolls_initiative_with_real_dice(under_way):
    body = {"character": under_way.enlist("Late", stats={"ag": 35})}
    address = f"{under_way.url}combatants/"

    assert under_way.gm.post(address, 422, dice=[], **body)["needs"]["sides"] == 10
    assert under_way.gm.create(address, dice=[9], **body)["initiative"] == 12
    assert under_way.order() == ["Kael", "Late", "Vex", "Mira"]


def test_a_whole_side_joins_at_once_without_its_dead_or_doubles(fight):
    fight.add("Kael")
    fight.enlist("Mira")
    fight.enlist("Fallen", side=fight.table.party, status="dead")
    fight.enlist("Vex")

    fight.gm.post(f"{fight.url}add-side/", side=fight.table.party.id)

    assert fight.order() == ["Kael", "Mira"]
    fight.gm.post(f"{fight.url}add-side/", 409, side=fight.table.party.id)
    fight.gm.post(f"{fight.url}combatants/", 409, character=fight.ids["Kael"])


@pytest.mark.parametrize("move", [{"position": 2}, {"initiative": 1}])
def test_moving_whoever_is_acting_costs_nobody_their_turn(under_way, move):
    under_way.gm.patch(under_way.place("Kael"), **move)

    assert (under_way.order(), under_way.turn()) == (["Vex", "Mira", "Kael"], (1, "Kael"))
    assert under_way.turns(5) == [(1, "Vex"), (1, "Mira"), (2, "Vex"), (2, "Mira"), (2, "Kael")]


def test_a_position_counts_only_those_who_are_still_there(under_way):
    under_way.add("Last", 1)
    under_way.gm.delete(under_way.place("Vex"))

    under_way.gm.patch(under_way.place("Mira"), position=2)

    assert under_way.order() == ["Kael", "Last", "Mira"]
    with nothing_changes():
        assert "position" in under_way.gm.patch(under_way.place("Mira"), 400, position=3)["errors"]


def test_the_dead_are_passed_over(under_way):
    under_way.gm.patch(under_way.sheet("Vex"), status="dead")

    assert under_way.turns(1) == [(1, "Mira")]


def test_a_character_cannot_be_deleted_out_of_a_fight(under_way):
    assert "Remove them from it first" in under_way.gm.delete(under_way.sheet("Vex"), 409)["detail"]


def test_undoing_a_removal_gives_back_the_place_and_the_turn(under_way):
    under_way.gm.delete(under_way.place("Kael"))

    under_way.undo()

    assert (under_way.order(), under_way.turn()) == (["Kael", "Vex", "Mira"], (1, "Kael"))


def test_undo_does_not_hand_the_turn_back_to_someone_who_has_left(under_way):
    passed = under_way.next_turn()
    under_way.gm.delete(under_way.place("Kael"))

    under_way.undo(passed, expect=409)


def test_the_arrival_of_whoever_is_acting_cannot_be_undone(fight):
    fight.start(A=15)
    fight.add("B", 10)
    arrival = fight.log()[0]
    fight.next_turn()

    assert fight.undo(arrival, expect=409)["code"] == "conflict"
    assert fight.turn() == (1, "B")
