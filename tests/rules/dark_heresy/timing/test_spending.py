from dataclasses import replace

import pytest

from rules.errors import Invalid, NotAllowed
from rules.gear import Kind, State
from tests.rules.builders import item
from tests.rules.dark_heresy.engagement.melee import MISS, RIFLE
from tests.rules.dark_heresy.timing.cast import buttons, shown, skirmish, weapon

UTILITY = item("limb", Kind.CYBERNETIC, traits=["mechadendrite"], equipped=True)
BALLISTIC = replace(UTILITY, traits=frozenset({"mechadendrite", "ballistic"}))


def attack(fight):
    fight.act("Kael", "attack", MISS, target="Vex")


@pytest.mark.parametrize("first", [True, False])
def test_a_mechadendrites_attack_is_free_and_can_come_before_or_after_the_turns_own(first):
    fight = skirmish(BALLISTIC, RIFLE)
    if not first:
        attack(fight)
    fight.act("Kael", "use_mechadendrite", task="attack")
    attack(fight)
    if first:
        attack(fight)

    assert "1 Half action left" in shown(fight, "Kael")
    with pytest.raises(NotAllowed, match="their one Attack"):
        attack(fight)


@pytest.mark.parametrize(
    ("limb", "kind", "left"),
    [
        (BALLISTIC, "pistol", "2 Half actions left"),
        (BALLISTIC, "basic", "2 Half actions left"),
        (BALLISTIC, "heavy", "1 Half action left"),
        (UTILITY, "pistol", "1 Half action left"),
        (UTILITY, "melee", "2 Half actions left"),
    ],
)
def test_only_a_ballistic_one_fires_a_gun_and_never_a_heavy_one(limb, kind, left):
    fight = skirmish(limb, weapon("arm", kind))
    fight.act("Kael", "use_mechadendrite", task="attack")
    attack(fight)

    assert left in shown(fight, "Kael")


def test_there_is_one_use_a_round_however_many_are_fitted():
    fight = skirmish(UTILITY, replace(UTILITY, id="second limb"))
    fight.act("Kael", "use_mechadendrite", task="other_action")
    fight.act("Kael", "other_action", takes="full")

    assert "2 Half actions left" in shown(fight, "Kael")
    with pytest.raises(NotAllowed, match="this round"):
        fight.act("Kael", "use_mechadendrite")
    fight.next_round()
    assert "Use a mechadendrite" in buttons(fight, "Kael")


def test_it_is_never_used_on_someone_elses_turn():
    fight = skirmish(BALLISTIC, RIFLE)
    fight.act("Kael", "use_mechadendrite", task="attack")
    fight.next_turn()

    with pytest.raises(NotAllowed, match="not Kael’s turn"):
        attack(fight)


@pytest.mark.parametrize("task", ["move", "charge", "evade"])
def test_it_cannot_carry_its_owner_or_react_for_them(task):
    with pytest.raises(Invalid):
        skirmish(UTILITY).act("Kael", "use_mechadendrite", task=task)


@pytest.mark.parametrize("limb", [replace(UTILITY, equipped=False), replace(UTILITY, state=State.FAULTY)])
def test_it_must_be_fitted_and_working(limb):
    with pytest.raises(NotAllowed, match="no working mechadendrite"):
        skirmish(limb).act("Kael", "use_mechadendrite")
