from decimal import Decimal

from rules.effects import SetState
from rules.gear import Fitting, Kind, State
from rules.modifiers import Modifier
from rules.qualities.situation import Situation
from tests.rules.builders import DARK_HERESY, acolyte, item, talent, talents, with_house
from tests.rules.fights import Fight


def halving(target):
    return {"target": target, "operation": "multiply", "amount": {"constant": 1, "halved": True}}


GAME = with_house(
    DARK_HERESY,
    {"name": "Sawn-off", "sort": "mod", "lines": [halving("weight"), halving("charges")]},
    {"name": "Oiled", "sort": "mod", "grants": [{"word": "Trusty"}]},
    {"name": "Trusty", "lines": [{"target": "hit", "amount": 5}]},
    {"name": "Dirty", "sort": "ammunition", "grants": [{"word": "Trusty", "removes": True}]},
    {"name": "Tinkerer", "sort": "talent", "lines": [{"target": "fault_chance", "amount": -5}]},
    {
        "name": "Stout",
        "sort": "talent",
        "takes": "rating",
        "lines": [{"target": "wounds", "amount": {"quantity": "rating"}}],
    },
)


def gun(name="gun", **details):
    return item(name, Kind.WEAPON, 5, **{"charges": 9, "equipped": True} | details)


def mod(name, **details):
    return item(name, Kind.MOD, **{"fitted_to": "gun"} | details)


def to_hit(sheet, weapon):
    return Situation(GAME.lexicon, sheet, sheet.item(weapon)).value("hit")


def test_a_mod_changes_its_own_weapon_and_no_other():
    sheet = GAME.outfit(acolyte(gun(), gun("spare"), mod("Sawn-off", weight=1)))

    assert [(each.weight, each.charges_left) for each in sheet.gear] == [
        (Decimal("2.5"), 5),
        (5, 9),
        (1, None),
    ]


def test_outfitting_again_after_every_effect_halves_nothing_twice():
    fight = Fight(GAME, acolyte(gun(), mod("Sawn-off"), item("rope")))

    fight.do(SetState("rope", State.FAULTY), SetState("rope", State.WORKING))

    assert fight.item("gun").charges == 5


def test_a_mod_that_breaks_stops_counting():
    fight = Fight(GAME, acolyte(gun(), mod("Oiled")))
    assert to_hit(fight["Vex"], "gun") == 5

    fight.do(SetState("Oiled", State.FAULTY))

    assert to_hit(fight["Vex"], "gun") == 0
    assert fight.item("gun") == gun(audience=fight["Vex"].audience)


def test_taking_away_wins_over_giving():
    loaded = gun(loaded=Fitting("Dirty rounds", frozenset({"dirty"})))

    assert to_hit(GAME.outfit(acolyte(loaded, mod("Oiled"))), "gun") == 0


def test_a_plain_modifier_on_a_weapon_or_its_mod_is_for_that_weapon_only():
    bonus = (Modifier("hit", 10),)
    sheet = GAME.outfit(acolyte(gun(modifiers=bonus), gun("spare"), mod("sight", modifiers=bonus)))

    assert (to_hit(sheet, "gun"), to_hit(sheet, "spare")) == (20, 0)


def test_a_mod_in_a_pocket_does_nothing():
    loose = item("Oiled", Kind.TOOL, modifiers=(Modifier("hit", 10),))

    assert to_hit(GAME.outfit(acolyte(gun(), loose)), "gun") == 0


def test_a_talent_changes_a_fault_chance_but_gives_none():
    gear = gun(fault_chance=15), gun("knife")

    careful = GAME.outfit(acolyte(*gear, talents=talents("Tinkerer")))
    careless = GAME.outfit(acolyte(*gear, talents=(talent("fault_chance", 10),)))

    assert [each.fault_chance for each in (*careful.gear, *careless.gear)] == [10, 0, 25, 0]


def test_a_line_on_a_stat_is_on_the_sheet():
    sheet = GAME.outfit(acolyte(wounds=10, talents=talents("Stout (2)", "Stout (1)")))

    assert GAME.limit(sheet, "wounds") == 13
