import pytest

from rules.effects import Equip
from rules.gear import Kind, State
from tests.rules.builders import DARK_HERESY, EVERY_GAME, character, game_name, item
from tests.rules.fights import Fight, foe, heard


def weapon(name, *traits, equipped=True, **details):
    return item(name, Kind.WEAPON, traits=traits, equipped=equipped, **details)


def draw(*gear, system=DARK_HERESY):
    """The last one. Returns what is then equipped, and the play."""
    fight = Fight(system, character(system, *gear))
    play = fight.do(Equip(gear[-1].id))
    return [each.name for each in fight["Vex"].gear if each.equipped], play


RIFLE = weapon("rifle", "ranged", equipped=False)


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_a_gun_takes_a_guns_place_and_only_their_side_is_told(system):
    held, play = draw(weapon("sword", "melee"), weapon("pistol", "ranged"), RIFLE, system=system)

    assert held == ["sword", "rifle"]
    assert heard(play.lines, "party") == ["Vex puts away pistol to free a hand."]
    assert heard(play.lines, "enemies") == []


def test_one_that_does_not_work_goes_first():
    held, _ = draw(weapon("pistol", "ranged"), weapon("sword", "melee", state=State.FAULTY), RIFLE)

    assert held == ["pistol", "rifle"]


@pytest.mark.parametrize("trait", ["natural", "fighting_gear", "grenade", "mounted"])
def test_some_weapons_take_no_hand(trait):
    assert draw(weapon("sword"), weapon("odd", trait), RIFLE)[0] == ["sword", "odd", "rifle"]
    assert draw(weapon("a"), weapon("b"), weapon("odd", trait, equipped=False))[0] == ["a", "b", "odd"]


def test_a_sheet_with_five_in_hand_comes_down_to_two_at_the_next_draw():
    held, _ = draw(*map(weapon, "abcde"), RIFLE)

    assert held == ["e", "rifle"]


def test_an_attack_draws_its_weapon_and_so_frees_a_hand():
    knife = weapon("knife", "melee", equipped=False, profile={"class": "melee", "damage": "1d5"})
    vex = character(DARK_HERESY, weapon("pistol", "ranged"), weapon("sword", "melee"), knife)
    fight = Fight(DARK_HERESY, vex, foe(character(DARK_HERESY, name="Thug")))

    fight.act("Vex", "attack", 99, weapon="knife", target="Thug")

    assert [each.name for each in fight["Vex"].gear if each.equipped] == ["pistol", "knife"]
