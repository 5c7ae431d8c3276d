import pytest

from rules.gear import State
from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of

STARES = "conspicuous bionics, except with the Machine Cult"


def fitted(slug, **changes):
    return bought(slug, equipped=True, **changes)


def glaring(name):
    return fitted("bionic-arm", id=name, traits=frozenset({"conspicuous"}))


def test_each_conspicuous_bionic_costs_five_on_fellowship_and_its_skills_only():
    fight = kael(glaring("legs"), glaring("brain"), fitted("bionic-arm"), charm=0)

    assert [target_of(fight, stat) for stat in ("fel", "charm", "wp")] == [20, 20, 30]


def test_the_penalty_follows_the_characteristic_that_is_tested():
    fight = kael(glaring("legs"), charm=0, intimidate=0)

    assert target_of(fight, "charm", characteristic="int") == 30
    assert target_of(fight, "intimidate", characteristic="fel") == 25


def test_the_machine_cult_does_not_mind():
    assert target_of(kael(glaring("legs")), "fel", without=[STARES]) == 30


@pytest.mark.parametrize(
    ("chassis", "target"),
    [(fitted("arachnoid-chassis", state=State.FAULTY), 25), (bought("arachnoid-chassis"), 30)],
)
def test_a_broken_bionic_still_shows_but_one_in_a_crate_does_not(chassis, target):
    assert target_of(kael(chassis), "fel") == target


def test_an_arachnoid_chassis_stacks_six_armour_on_body_and_legs_and_adds_a_size():
    sheet = kael(fitted("arachnoid-chassis"), fitted("flak-armour"))["Kael"]

    assert DARK_HERESY.armour(sheet) == {
        "head": 0,
        "body": 9,
        "right_arm": 3,
        "left_arm": 3,
        "right_leg": 9,
        "left_leg": 9,
    }
    assert (DARK_HERESY.value(sheet, "size"), DARK_HERESY.derived(sheet)["half_move"]) == (5, 4)


@pytest.mark.parametrize("terrain", ["high_obstacle", "climb"])
def test_an_arachnoid_chassis_climbs_with_no_test_unless_it_is_faulty(terrain):
    working, faulty = (
        kael(fitted("arachnoid-chassis", state=each)) for each in (State.WORKING, State.FAULTY)
    )

    assert working.act("Kael", "move", terrain=terrain).result == {"success": True, "metres": 4}
    assert not faulty.act("Kael", "move", 99, terrain=terrain).result["success"]


@pytest.mark.parametrize(
    ("quality", "head", "fellowship"), [("-poor", 4, 20), ("", 4, 30), ("-good", 5, 30), ("-best", 5, 30)]
)
def test_cranial_armour_stacks_under_a_helmet_and_a_poor_one_is_ugly(quality, head, fellowship):
    fight = kael(fitted(f"cranial-armour{quality}"), fitted("helmet"))

    assert (DARK_HERESY.armour(fight["Kael"])["head"], target_of(fight, "fel")) == (head, fellowship)
