import pytest

from rules.dark_heresy import DarkHeresy
from rules.dark_heresy.cover.shelter import batter, catches_miss, evasion_terms, must_attack_blind, soak
from rules.dark_heresy.psychic.sustained import Sustained, sustaining
from rules.dark_heresy.stats import LOCATIONS
from rules.modifiers import total
from tests.rules.dark_heresy.cover.field import Field


def protected(fight, name, **options):
    return {each for each in LOCATIONS if fight.ask(soak, name, each, 1, **options) == 0}


@pytest.mark.parametrize("melee", [False, True])
@pytest.mark.parametrize(("weight", "bonus"), [("light", 10), ("heavy", 20)])
def test_cover_helps_evasion_at_range_and_in_melee(weight, bonus, melee):
    fight = Field()
    fight.cover("Ork", weight=weight)

    assert total(evasion_terms(fight.scene, fight["Ork"], melee=melee)) == bonus
    assert evasion_terms(fight.scene, fight["Vex"], melee=melee) == []


def test_active_cover_soaks_hits_only_on_the_locations_that_are_not_exposed():
    fight = Field()
    fight.act("Vex", "take_cover", exposed=["head", "right_arm", "right_leg"])

    assert protected(fight, "Vex", melee=False) == {"body", "left_arm", "left_leg"}


def test_full_cover_soaks_hits_on_all_six():
    fight = Field()
    fight.act("Vex", "take_cover", mode="full")

    assert protected(fight, "Vex", melee=False) == set(LOCATIONS)


@pytest.mark.parametrize(
    ("damage", "penetration", "through", "armour"),
    [(7, 0, 0, 8), (8, 0, 0, 8), (9, 0, 1, 7), (30, 0, 22, 7), (8, 3, 3, 8), (5, 20, 5, 8)],
)
def test_cover_takes_its_armour_off_and_damage_above_that_wears_it_by_one(
    damage, penetration, through, armour
):
    fight = Field()
    sandbags = fight.cover("Ork")

    assert fight.ask(soak, "Ork", "body", damage, penetration, melee=False) == through
    assert fight.piece(sandbags).armour == armour


def test_a_hit_on_an_exposed_location_leaves_the_cover_alone():
    fight = Field()
    sandbags = fight.cover("Ork")

    assert fight.ask(soak, "Ork", "head", 12, melee=False) == 12
    assert fight.piece(sandbags).armour == 8


def test_those_who_share_cover_share_its_wear():
    fight = Field()
    fight.cover("Vex", "Mira")

    fight.ask(batter, "Vex", 9)

    assert fight.ask(soak, "Mira", "body", 9, melee=False) == 2


def test_cover_is_never_worn_below_nothing():
    fight = Field()
    crate = fight.cover("Ork", armour=1)

    fight.ask(batter, "Ork", 9)
    fight.ask(batter, "Ork", 9)

    assert fight.piece(crate).armour == 0


@pytest.mark.parametrize(("degrees", "caught"), [(1, True), (3, True), (4, False)])
def test_a_miss_by_up_to_three_degrees_hits_the_cover(degrees, caught):
    fight = Field()
    fight.cover("Ork")

    assert catches_miss(fight.scene, fight["Ork"], degrees, melee=False) == caught


def test_an_attack_from_the_flank_meets_no_cover():
    fight = Field()
    fight.cover("Ork")
    flank = {"melee": False, "angle": {"flanking": True}}

    assert protected(fight, "Ork", **flank) == set()
    assert evasion_terms(fight.scene, fight["Ork"], **flank) == []
    assert not catches_miss(fight.scene, fight["Ork"], 1, **flank)


@pytest.mark.parametrize(
    ("angle", "locations"),
    [
        ({}, {"left_leg", "right_leg"}),
        ({"barrier": "left_corner"}, {"left_arm", "left_leg"}),
        ({"barrier": "right_corner"}, {"right_arm", "right_leg"}),
        ({"barrier": "high_wall"}, {"body", "left_leg", "right_leg"}),
    ],
)
def test_in_melee_cover_protects_the_legs_or_one_side(angle, locations):
    fight = Field()
    fight.cover("Ork")

    assert protected(fight, "Ork", melee=True, angle=angle) == locations


def test_a_campaign_can_ignore_cover_in_melee():
    fight = Field(system=DarkHeresy({"cover_in_melee": False}))
    fight.cover("Ork")

    assert protected(fight, "Ork", melee=True) == set()
    assert evasion_terms(fight.scene, fight["Ork"], melee=True) == []
    assert total(evasion_terms(fight.scene, fight["Ork"], melee=False)) == 10


@pytest.mark.parametrize(
    ("mode", "angle", "blind"),
    [("active", {}, False), ("full", {}, True), ("full", {"same_side_of_cover": True}, False)],
)
def test_attacks_from_full_cover_are_blind_except_on_a_flanking_enemy(mode, angle, blind):
    fight = Field()
    fight.act("Vex", "take_cover", mode=mode)

    assert must_attack_blind(fight.scene, fight["Vex"], angle) == blind


@pytest.mark.parametrize(("facing", "through"), [("front", 0), ("side", 3), ("rear", 9)])
def test_an_open_vehicle_covers_body_and_legs_with_that_facing_and_is_unharmed(facing, through):
    fight = Field()
    truck = fight.vehicle("Ork")
    before = fight.piece(truck)

    assert fight.ask(soak, "Ork", "body", 15, melee=False, angle={"facing": facing}) == through
    assert protected(fight, "Ork", melee=False) == {"body", "left_leg", "right_leg"}
    assert fight.piece(truck) == before


def test_a_miss_does_not_harm_a_vehicle_but_a_blast_does():
    fight = Field()
    truck = fight.vehicle("Ork")

    fight.ask(batter, "Ork", 30)
    fight.ask(batter, "Ork", 15, 2, blast=True)

    assert not catches_miss(fight.scene, fight["Ork"], 1, melee=False)
    assert fight.piece(truck).damage == 5


def test_an_enclosed_crew_is_wholly_covered_unless_the_gm_says_otherwise():
    fight = Field()
    fight.vehicle("Ork", enclosed=True)

    assert protected(fight, "Ork", melee=False) == set(LOCATIONS)
    assert protected(fight, "Ork", melee=False, angle={"flanking": True}) == set()
    assert not must_attack_blind(fight.scene, fight["Ork"])


@pytest.mark.parametrize(("attacker", "through"), [("Ork", 6), ("Mira", 10)])
def test_a_telekine_dome_is_cover_against_attacks_from_outside_only(attacker, through):
    fight = Field()
    dome = Sustained("dome", "Telekine Dome", "dome", rating=4, targets=("Mira",))
    fight.do(sustaining(fight.scene, fight["Vex"], [dome]))

    assert fight.ask(soak, "Vex", "head", 10, melee=False, attacker=fight[attacker]) == through
