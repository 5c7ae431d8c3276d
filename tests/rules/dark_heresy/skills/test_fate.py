import pytest

from rules.combat.play import Runner
from rules.conditions import Condition, Until
from rules.dark_heresy.checks import FATE_BONUS, FATE_REROLL
from rules.effects import AddCondition
from rules.errors import Invalid, NotAllowed
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of
from tests.rules.dark_heresy.timing.cast import buttons, stun
from tests.rules.fights import OVERRIDING_GM

PLUS_TEN, REROLL = FATE_BONUS.label, FATE_REROLL.label


def failed(*gear, fate=2, **inputs):
    fight = kael(*gear, fate=fate)
    fight.act("Kael", "test", 99, **{"stat": "wp"} | inputs)
    return fight


def fate_buttons(fight):
    return [label for label in buttons(fight, "Kael") if "fate" in label]


def test_a_fate_point_adds_ten():
    fight = kael(fate=1)
    assert target_of(fight, "wp", using=[PLUS_TEN]) == 40

    fight.act("Kael", "test", 40, stat="wp", using=[PLUS_TEN])
    assert fight["Kael"].taken("fate") == 1


def test_fate_is_not_offered_once_it_is_all_spent():
    fight = kael(fate=1, health={"fate": 1})
    play = fight.act("Kael", "test", 31, stat="wp", using=[PLUS_TEN, REROLL])

    assert (play.result["success"], play.considerations) == (False, {})


@pytest.mark.parametrize(
    ("rolls", "success", "spent"), [((30,), True, 0), ((31, 30), True, 1), ((31, 31), False, 1)]
)
def test_a_reroll_that_is_ticked_beforehand_costs_a_point_only_on_a_failure(rolls, success, spent):
    fight = kael(fate=3)
    play = fight.act("Kael", "test", *rolls, stat="wp", using=[REROLL])

    assert (play.result["success"], fight["Kael"].taken("fate")) == (success, spent)
    assert fate_buttons(fight) == []


def test_the_last_point_cannot_buy_both_the_ten_and_the_reroll():
    play = kael(fate=1).act("Kael", "test", 41, stat="wp", using=[PLUS_TEN, REROLL])

    assert not play.result["success"]


@pytest.mark.parametrize(("roll", "success"), [(10, True), (11, False)])
def test_a_failed_test_can_be_rerolled_afterwards_at_the_same_target_and_only_once(roll, success):
    fight = failed(difficulty="hard")
    assert fate_buttons(fight) == ["Reroll Willpower · 1 fate"]

    assert fight.act("Kael", "reroll", roll).result == {"success": success, "degrees": 1}
    assert (fight["Kael"].taken("fate"), fate_buttons(fight)) == (1, [])


def test_a_reroll_keeps_the_ten_and_the_dose_without_paying_for_them_again():
    fight = failed(bought("medikit"), stat="medicae", using=[PLUS_TEN, "Medikit, to treat an injury"])

    assert fight.act("Kael", "reroll", 30).result["success"]
    assert (fight["Kael"].taken("fate"), fight.item("medikit").charges_left) == (2, 5)


def test_the_chance_to_reroll_goes_with_the_next_test():
    fight = failed()
    fight.act("Kael", "test", 1, stat="t")

    with pytest.raises(NotAllowed, match="no failed test"):
        fight.act("Kael", "reroll", 1)


def test_the_chance_to_reroll_goes_when_their_next_turn_starts():
    fight = kael(fate=1).start_as_listed()
    fight.act("Kael", "test", 99, stat="wp")
    fight.next_round()

    assert fate_buttons(fight) == []


def test_a_secret_roll_is_not_given_away_by_a_button():
    assert fate_buttons(failed(runner=Runner(secret=True))) == []


def test_not_even_the_gm_can_reroll_a_test_that_was_never_taken():
    with pytest.raises(Invalid):
        kael(fate=1).act("Kael", "reroll", 1, runner=OVERRIDING_GM)


@pytest.mark.parametrize(("wounds", "roll", "left"), [(7, 5, 2), (7, 1, 6), (2, 4, 0)])
def test_a_fate_point_heals_1d5_wounds(wounds, roll, left):
    fight = kael(fate=1, health={"wounds": wounds})

    assert fight.act("Kael", "heal_with_fate", roll).result == {"healed": wounds - left}
    assert (fight["Kael"].taken("wounds"), fight["Kael"].taken("fate")) == (left, 1)


@pytest.mark.parametrize(
    ("action", "health", "reason"),
    [
        ("heal_with_fate", {}, "is unhurt"),
        ("heal_with_fate", {"wounds": 3, "fate": 1}, "no fate points left"),
        ("end_stun", {}, "is not stunned"),
    ],
)
def test_fate_is_neither_wasted_nor_overspent(action, health, reason):
    with pytest.raises(NotAllowed, match=reason):
        kael(fate=1, health=health).act("Kael", action)


def test_a_fate_point_ends_a_stun_and_gives_the_turn_back():
    fight = kael(fate=1).start_as_listed()
    stun(fight, "Kael", 3)
    fight.next_round()
    assert fate_buttons(fight) == ["End the stun · 1 fate"]
    fight.act("Kael", "end_stun")

    assert (fight.conditions("Kael"), fight["Kael"].taken("fate")) == ([], 1)
    assert fight.act("Kael", "move", pace="full_move").result["metres"] == 6


@pytest.mark.parametrize(("tick", "rolls"), [(PLUS_TEN, [70]), (REROLL, [61, 60])])
def test_fate_helps_to_shake_off_a_condition(tick, rolls):
    """Willpower 30, and +30 since nobody has shot at him."""
    fight = kael(fate=1)
    fight.do(AddCondition("Kael", Condition("pinned", until=Until.TEST_PASSED, test_stat="wp")))

    fight.act("Kael", "shake_off", *rolls, using=[tick])

    assert (fight.conditions("Kael"), fight["Kael"].taken("fate")) == ([], 1)
