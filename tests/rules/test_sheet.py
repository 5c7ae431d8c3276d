import pytest

from rules.conditions import Condition
from rules.gear import Hindrance, Kind, State
from rules.modifiers import Modifier, Term
from rules.sheet import Talent
from tests.rules.builders import acolyte, item, talent

KEEN = (Modifier("awareness", 20),)


def test_talents_conditions_and_gear_all_add_up():
    sheet = acolyte(
        item("auspex", Kind.TOOL, modifiers=KEEN),
        talents=(talent("awareness", 10),),
        conditions=(Condition("dazed", (Modifier("awareness", -5),)),),
    )

    assert sheet.modified("awareness", 30) == 55
    assert sheet.modified("stealth", 30) == 30


def test_a_bonus_from_gear_names_the_item_so_that_a_test_can_use_it():
    sheet = acolyte(item("auspex", Kind.TOOL, modifiers=KEEN))

    assert sheet.terms("awareness") == [Term("auspex", 20, item="auspex")]


def test_a_modifier_with_a_when_is_offered_but_never_applied_unasked():
    sheet = acolyte(talents=(talent("athletics", 20, "to dig"),))

    assert sheet.modified("athletics", 30) == 30
    assert [modifier.when for modifier, _ in sheet.modifiers] == ["to dig"]


@pytest.mark.parametrize(
    ("kind", "traits", "equipped", "bonus"),
    [
        (Kind.TOOL, [], False, 20),
        (Kind.TOOL, ["worn"], False, 0),
        (Kind.TOOL, ["worn"], True, 20),
        (Kind.CYBERNETIC, [], False, 0),
        (Kind.CYBERNETIC, [], True, 20),
    ],
)
def test_only_a_plain_tool_helps_without_being_equipped(kind, traits, equipped, bonus):
    sheet = acolyte(item("scanner", kind, traits=traits, equipped=equipped, modifiers=KEEN))

    assert sheet.modified("awareness", 0) == bonus


@pytest.mark.parametrize(
    ("details", "trouble"),
    [
        ({"state": State.FAULTY}, "faulty"),
        ({"state": State.BOTCHED}, "botched"),
        ({"state": State.DESTROYED}, "destroyed"),
        ({"power_lasts": 6, "power_left": 0}, "out of power"),
        ({"quantity": 0}, "used up"),
        ({"hindrances": [Hindrance.DROPPED, Hindrance.JAMMED]}, "jammed and dropped"),
    ],
)
def test_an_item_in_trouble_gives_no_bonus_and_says_why(details, trouble):
    auspex = item("auspex", Kind.TOOL, modifiers=KEEN, **details)

    assert auspex.trouble == trouble
    assert acolyte(auspex).modifiers == []


def test_a_talent_is_found_however_it_was_spelled():
    sheet = acolyte(talents=(Talent("Resistance (Heat)"),))

    assert sheet.has_talent("resistance heat")
    assert not sheet.has_talent("Resistance (Cold)")
