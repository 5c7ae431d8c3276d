import pytest

from rules.errors import NotAllowed
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.rules.dark_heresy.unarmed.brawl import held
from tests.rules.previews import buttons


def watching(**inputs):
    """It is the Ork's turn."""
    fight = Duel(gun(), per=33, ag=46)
    fight.act("Kael", "overwatch", **inputs)
    fight.next_turn()
    fight.next_turn()
    return fight


@pytest.mark.parametrize(("limit", "shots"), [("per", 3), ("ag", 4)])
def test_it_fires_as_often_as_the_chosen_bonus(limit, shots):
    fight = watching(limit=limit)

    for _ in range(shots):
        fight.act("Kael", "fire_overwatch", 80)

    with pytest.raises(NotAllowed, match="no overwatch shot"):
        fight.act("Kael", "fire_overwatch", 80)


def test_it_keeps_to_its_one_kind_of_attack():
    fight = watching(mode="burst")

    assert fight.to_hit("fire_overwatch") == 40
    fight.act("Kael", "fire_overwatch", 80)
    assert fight.item("gun").charges_left == 27


def test_the_target_can_evade_on_their_own_turn_and_tests_against_pinning():
    fight = watching()

    fight.act("Kael", "fire_overwatch", 15)
    assert fight.waiting() == [("Ork", "evade"), ("Ork", "resist_pinning")]

    fight.answer("resist_pinning", 31)
    assert fight.conditions("Ork") == ["pinned"]


def test_it_waits_for_point_blank_only_for_someone_unseen():
    fight = watching()

    with pytest.raises(NotAllowed, match="cannot wait for point blank"):
        fight.act("Kael", "fire_overwatch", range="point_blank")
    assert fight.to_hit("fire_overwatch", range="point_blank", unseen=True) == 80


def test_holding_fire_spends_nothing_and_it_ends_with_the_watcher_s_next_turn():
    fight = watching()
    fight.next_turn()
    assert "Fire overwatch" in buttons(fight, "Kael")

    fight.next_turn()

    assert "Fire overwatch" not in buttons(fight, "Kael")
    assert fight.item("gun").charges_left == 30


def test_it_takes_the_whole_turn():
    fight = Duel(gun())
    fight.act("Kael", "other_action")

    with pytest.raises(NotAllowed, match="no Full action"):
        fight.act("Kael", "overwatch")


def test_someone_who_has_been_grappled_since_cannot_fire():
    fight = held(watching(), "Kael", by="Grot")

    with pytest.raises(NotAllowed, match="in a grapple"):
        fight.act("Kael", "fire_overwatch", 80)
