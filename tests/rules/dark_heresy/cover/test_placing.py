from dataclasses import replace

import pytest

from rules.audience import EVERYONE, GM_ONLY
from rules.dark_heresy.costs import halves_left
from rules.errors import Invalid
from tests.rules.dark_heresy.cover.field import Field
from tests.rules.fights import heard, player_of


@pytest.mark.parametrize(
    ("material", "armour"),
    [("planks", 4), ("sandbags", 8), ("barricade", 12), ("rockcrete", 16), ("plasteel", 32)],
)
def test_cover_has_the_armour_of_its_material(material, armour):
    fight = Field()

    assert fight.piece(fight.cover(material=material)).armour == armour


def test_pieces_of_the_same_name_are_numbered():
    fight = Field()

    for _ in range(3):
        fight.cover()

    assert [each.name for each in fight.fixtures()] == ["Sandbags", "Sandbags 2", "Sandbags 3"]


@pytest.mark.parametrize(
    ("kilograms", "dice", "made"), [(144, [], True), (145, [30], True), (145, [31], False)]
)
def test_making_cover_is_a_half_action_and_needs_strength_past_the_push_limit(kilograms, dice, made):
    fight = Field(s=30, t=30)

    play = fight.act("Vex", "make_cover", *dice, kilograms=kilograms, name="Table")

    assert play.result["success"] == made
    assert [each.name for each in fight.fixtures()] == ["Table"] * made
    assert halves_left(fight.scene, fight["Vex"]) == 1


@pytest.mark.parametrize(("damage", "armour"), [(8, 8), (9, 7)])
def test_an_explosive_that_lands_on_cover_can_wear_it_down(damage, armour):
    fight = Field()
    sandbags = fight.cover()

    fight.act("Vex", "damage_cover", damage=damage)

    assert fight.piece(sandbags).armour == armour


def test_a_shot_at_a_vehicle_meets_the_armour_of_that_facing():
    fight = Field()
    truck = fight.vehicle()

    fight.act("Vex", "damage_cover", damage=10, penetration=1, facing="rear")

    assert fight.piece(truck).damage == 5


def test_removing_cover_leaves_its_users_in_the_open_even_when_more_is_added():
    fight = Field()
    fight.cover("Ork")

    fight.act("Vex", "remove_cover")
    fight.cover()

    assert fight.shelter("Ork") is None


def test_cover_that_only_someone_hidden_uses_is_the_gms_secret():
    fight = Field()

    plays = [
        fight.act("Vex", "add_cover", behind=["Lurker"], name="Nest"),
        fight.act("Vex", "damage_cover", damage=9),
    ]

    assert [each.audience for each in fight.fixtures()] == [GM_ONLY]
    with pytest.raises(Invalid, match="not one of the choices"):
        fight.act("Vex", "take_cover", cover=plays[0].result["cover"], runner=player_of("party"))
    plays.append(fight.act("Vex", "remove_cover"))
    assert not any("Nest" in text for play in plays for text in heard(play.summaries + play.lines, "party"))


def test_secret_cover_comes_to_light_with_whoever_is_behind_it_and_stays_there():
    fight = Field()
    fight.cover("Lurker")

    revealed = replace(fight["Lurker"], hidden=False)
    fight.scene = replace(fight.scene, sheets={**fight.scene.sheets, "Lurker": revealed})
    assert [each.audience for each in fight.fixtures()] == [EVERYONE]

    fight.act("Lurker", "fall", metres=1)
    assert [(each.audience, each.users) for each in fight.fixtures()] == [(EVERYONE, ())]
