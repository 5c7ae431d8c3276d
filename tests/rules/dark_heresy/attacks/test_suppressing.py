import pytest

from rules.errors import NotAllowed
from tests.rules.dark_heresy.attacks.duel import Duel, gun


def suppress(fight, roll, **inputs):
    return fight.act("Kael", "suppressive_fire", roll, target="Ork", **inputs)


def test_suppressive_fire_is_at_minus_20_and_threatens_the_whole_zone():
    fight = Duel(gun())
    assert fight.to_hit("suppressive_fire") == 20

    suppress(fight, 21, zone=["Grot"])

    assert fight.waiting() == [("Ork", "resist_pinning"), ("Grot", "resist_pinning")]
    assert fight.item("gun").charges_left == 24


@pytest.mark.parametrize(("mode", "highest_pass"), [("suppressive_burst", 20), ("suppressive_full_auto", 10)])
def test_the_pinning_test_is_harder_under_full_auto(mode, highest_pass):
    fight = Duel(gun())
    suppress(fight, 80, zone=["Grot"], mode=mode)

    fight.answer("resist_pinning", highest_pass)
    fight.answer("resist_pinning", highest_pass + 1)

    assert (fight.conditions("Ork"), fight.conditions("Grot")) == ([], ["pinned"])


def test_the_pinned_have_one_half_action_and_test_again_as_their_turn_ends():
    fight = Duel(gun())
    suppress(fight, 80)
    fight.answer("resist_pinning", 99)
    fight.next_turn()
    fight.next_turn()

    with pytest.raises(NotAllowed, match="is pinned, and has no Full action"):
        fight.act("Ork", "other_action", takes="full")
    fight.next_turn()
    fight.answer("try_to_shake_off", 30)

    assert fight.conditions("Ork") == []
