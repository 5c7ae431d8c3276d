import pytest

from rules.dark_heresy.costs import halves_left
from rules.errors import NotAllowed
from tests.rules.builders import DARK_HERESY, acolyte
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of
from tests.rules.dark_heresy.timing.cast import stun
from tests.rules.fights import Fight, foe


def arrest():
    suspects = (foe(acolyte(name=name, ws=55, bs=45)) for name in ("Vex", "Grull"))
    return Fight(DARK_HERESY, acolyte(bought("manacles"), name="Kael"), *suspects)


def skills(fight, name):
    return [DARK_HERESY.value(fight[name], stat) for stat in ("ws", "bs")]


@pytest.mark.parametrize(("worn", "target"), [(True, 15), (False, 55)])
def test_manacles_cost_forty_when_worn_and_nothing_in_a_pocket(worn, target):
    fight = kael(bought("manacles", equipped=worn), ws=55, bs=55)

    assert (target_of(fight, "ws"), target_of(fight, "bs")) == (target, target)


def test_a_captive_loses_forty_until_they_are_unlocked():
    fight = arrest()
    fight.act("Kael", "manacle", target="Vex", submits=True)
    assert (skills(fight, "Vex"), skills(fight, "Kael")) == ([15, 5], [30, 30])

    fight.act("Kael", "unmanacle")
    assert skills(fight, "Vex") == [55, 45]


def test_someone_who_can_resist_has_to_submit():
    with pytest.raises(NotAllowed, match="has to submit"):
        arrest().act("Kael", "manacle", target="Vex")


def test_the_stunned_can_be_manacled_in_a_full_action():
    fight = arrest().start_as_listed()
    stun(fight, "Vex", 1)
    fight.act("Kael", "manacle", target="Vex")

    assert fight["Vex"].has_condition("manacled")
    assert halves_left(fight.scene, fight["Kael"]) == 0


def test_one_pair_holds_one_captive_at_a_time():
    fight = arrest()
    fight.act("Kael", "manacle", target="Vex", submits=True)
    with pytest.raises(NotAllowed, match="to spare"):
        fight.act("Kael", "manacle", target="Grull", submits=True)

    fight.act("Kael", "unmanacle", target="Vex")
    fight.act("Kael", "manacle", target="Grull", submits=True)
    assert fight.conditions("Grull") == ["manacled"]


def test_a_captive_needs_the_key_to_free_themselves():
    fight = kael(bought("manacles", equipped=True))
    with pytest.raises(NotAllowed, match="needs the key"):
        fight.act("Kael", "unmanacle", target="Kael")

    fight.act("Kael", "unmanacle", target="Kael", unlocked=True)
    assert not fight.item("manacles").equipped
