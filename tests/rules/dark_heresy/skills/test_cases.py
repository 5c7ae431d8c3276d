import pytest

from rules.dark_heresy.costs import halves_left
from rules.errors import NotAllowed
from tests.rules.builders import DARK_HERESY, cargo
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of
from tests.rules.dark_heresy.timing.cast import buttons


def with_briefcase(slug):
    return kael(bought("briefcase"), bought(slug, container="briefcase"), awareness=0)


def test_a_full_briefcase_adds_only_its_own_two_kilograms():
    fight = kael(bought("briefcase"), cargo(10, container="briefcase"))

    assert DARK_HERESY.load(fight["Kael"]).carried == 2


def test_in_a_fight_a_tool_in_a_briefcase_helps_only_while_it_is_open():
    fight = with_briefcase("auspex").start_as_listed()
    seen = [(target_of(fight, "awareness"), halves_left(fight.scene, fight["Kael"]))]
    for _ in range(2):
        fight.act("Kael", "open_or_shut")
        seen.append((target_of(fight, "awareness"), halves_left(fight.scene, fight["Kael"])))

    assert seen == [(30, 2), (50, 1), (30, 0)]


def test_out_of_a_fight_there_is_always_time_to_open_it():
    assert target_of(with_briefcase("auspex"), "awareness") == 50


def test_a_tool_that_is_shut_away_says_so():
    with pytest.raises(NotAllowed, match="shut inside Briefcase"):
        with_briefcase("vox-magscope").start_as_listed().act("Kael", "listen")


@pytest.mark.parametrize(("slug", "suggested"), [("laspistol", True), ("notebook", False)])
def test_opening_it_is_suggested_only_for_a_weapon(slug, suggested):
    assert ("Open Briefcase" in buttons(with_briefcase(slug).start_as_listed(), "Kael")) == suggested


@pytest.mark.parametrize(
    ("weapon", "hidden"),
    [
        (bought("knife", container="rose-box"), True),
        (bought("laspistol", container="rose-box"), True),
        (bought("autogun", container="rose-box", traits=frozenset({"ranged", "compact"})), True),
        (bought("autogun", container="rose-box"), False),
        (bought("sword", container="rose-box"), False),
        (bought("knife", container="backpack"), False),
        (bought("knife"), False),
    ],
)
def test_a_rose_box_hides_a_compact_weapon(weapon, hidden):
    result = kael(bought("rose-box"), bought("backpack"), weapon).act("Kael", "weapons_check").result

    assert (result["hidden"], result["noticed"]) == (([weapon.id], []) if hidden else ([], [weapon.id]))
