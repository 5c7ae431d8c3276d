"""Who may try a repair, and what comes of it. The odds are in test_repair_odds.py."""

import pytest

from rules.effects import SetState
from rules.gear import Kind, State
from rules.inquisitor import Inquisitor
from rules.repairs import Attempt, Repair, best_first
from rules.sheet import MaintenanceSkill, Status
from tests.rules.builders import INQUISITOR, agent, item, rolled

PRIEST = agent(name="Priest", sg=60, maintenance_skill=MaintenanceSkill.SKILLED)
SOLDIER = agent(name="Soldier", sg=60, maintenance_skill=MaintenanceSkill.OWN_KIT)
SCRIBE = agent(name="Scribe", sg=60)
ONE_EACH = Inquisitor({"skilled_attempts": "each_companion"})


def repair(by, kind=Kind.WEAPON, state=State.FAULTY, *, keeper=None, after=(), system=INQUISITOR, **details):
    """Of a 15% item, the repairer's own unless a keeper is named."""
    device = item("device", kind, fault_chance=15, state=state)
    return Repair(system, by, device, keeper or by.id, tuple(after), **details)


def spent_on(keeper):
    return Attempt("something else", keeper, counted=True)


def free_test_by(keeper):
    return Attempt("something else", keeper, counted=False)


@pytest.mark.parametrize(
    ("roll", "result", "effects"),
    [
        (1, "fixed", (SetState("device", State.WORKING),)),
        (45, "fixed", (SetState("device", State.WORKING),)),
        (46, "unchanged", ()),
        (95, "unchanged", ()),
        (96, "botched", (SetState("device", State.BOTCHED),)),
        (100, "botched", (SetState("device", State.BOTCHED),)),
    ],
)
def test_unskilled_sagacity_60_fixes_a_15_per_cent_item_to_45_and_botches_from_96(roll, result, effects):
    outcome = repair(SCRIBE).attempt(rolled(roll))

    assert (outcome.result["repair"], outcome.effects) == (result, effects)


def test_a_repair_shows_its_working():
    outcome = repair(SCRIBE).attempt(rolled(46))

    assert outcome.text == "Sagacity 60 − 15 unskilled = 45; rolled 46: still faulty"


@pytest.mark.parametrize("state", [State.FAULTY, State.BOTCHED])
@pytest.mark.parametrize(
    ("roll", "effects"), [(60, (SetState("device", State.WORKING),)), (61, ()), (96, ()), (100, ())]
)
def test_a_skilled_repair_is_a_plain_test_and_failing_changes_nothing(state, roll, effects):
    assert repair(PRIEST, state=state).attempt(rolled(roll)).effects == effects


@pytest.mark.parametrize("kind", Kind)
@pytest.mark.parametrize("keeper", [None, "Companion"])
def test_the_skilled_know_all_gear_and_the_unskilled_none(kind, keeper):
    assert repair(PRIEST, kind, keeper=keeper).skilled
    assert not repair(SCRIBE, kind, keeper=keeper).skilled


def test_own_kit_covers_only_their_own_weapons_and_armour():
    assert {kind for kind in Kind if repair(SOLDIER, kind).skilled} == {Kind.WEAPON, Kind.ARMOUR}
    assert {kind for kind in Kind if repair(SOLDIER, kind, keeper="Companion").skilled} == set()


@pytest.mark.parametrize("by", [PRIEST, SOLDIER], ids=["skilled", "own kit"])
def test_each_own_item_that_they_know_gets_a_test_whatever_else_they_have_tried(by):
    own = repair(by, after=[free_test_by(by.id), spent_on("Companion")])

    assert own.objections == []
    assert not own.costs_attempt


@pytest.mark.parametrize("by", [PRIEST, SOLDIER], ids=["skilled", "own kit"])
def test_tests_on_their_own_gear_leave_the_one_attempt_for_a_companion(by):
    favour = repair(by, keeper="Companion", after=[free_test_by(by.id)])

    assert favour.objections == []
    assert favour.costs_attempt


def test_the_skilled_have_one_attempt_in_all_on_companions_gear():
    second = repair(PRIEST, keeper="Scribe", after=[spent_on("Soldier")])

    assert second.objections == ["Priest has used their one attempt."]


def test_a_campaign_can_give_the_skilled_one_attempt_for_each_companion():
    another = repair(PRIEST, keeper="Scribe", after=[spent_on("Soldier")], system=ONE_EACH)
    the_same = repair(PRIEST, keeper="Soldier", after=[spent_on("Soldier")], system=ONE_EACH)

    assert another.objections == []
    assert the_same.objections == ["Priest has used their one attempt on that companion's gear."]


@pytest.mark.parametrize("system", [INQUISITOR, ONE_EACH], ids=["one in all", "one each"])
@pytest.mark.parametrize("by", [SCRIBE, SOLDIER], ids=["unskilled", "own kit"])
@pytest.mark.parametrize("keeper", [None, "Companion"])
def test_unskilled_work_has_one_attempt_in_all_whoever_owns_the_gear(system, by, keeper):
    first = repair(by, Kind.FORCE_FIELD, keeper=keeper, system=system)
    second = repair(by, Kind.FORCE_FIELD, keeper=keeper, system=system, after=[spent_on("Priest")])

    assert (first.objections, first.costs_attempt) == ([], True)
    assert second.objections == [f"{by.name} has used their one attempt."]


@pytest.mark.parametrize(("by", "counted"), [(PRIEST, False), (SOLDIER, False), (SCRIBE, True)])
def test_nobody_tries_the_same_item_twice_between_games(by, counted):
    again = repair(by, after=[Attempt("device", by.id, counted)])

    assert again.objections == [f"{by.name} has already tried this one."]


def test_handing_an_item_to_the_expert_does_not_make_it_their_own():
    device = item("device", Kind.WEAPON, fault_chance=15, state=State.FAULTY)
    holder = agent(device, name="Priest", maintenance_skill=MaintenanceSkill.SKILLED)

    assert Repair(INQUISITOR, holder, device, keeper="Scribe").costs_attempt


@pytest.mark.parametrize(("by", "keeper"), [(PRIEST, None), (PRIEST, "Companion"), (SOLDIER, None)])
def test_whoever_counts_as_skilled_for_a_botched_item_may_try_it(by, keeper):
    assert repair(by, state=State.BOTCHED, keeper=keeper).objections == []


@pytest.mark.parametrize(("by", "keeper"), [(SCRIBE, None), (SOLDIER, "Companion")])
def test_nobody_else_may_try_a_botched_item(by, keeper):
    objections = repair(by, state=State.BOTCHED, keeper=keeper).objections

    assert objections == [f"A botched repair needs skill that {by.name} lacks."]


def test_the_gm_can_rule_that_someone_knows_an_item():
    ruled = repair(SCRIBE, state=State.BOTCHED, knows=True)

    assert ruled.objections == []
    assert ruled.attempt(rolled(60)).result == {"repair": "fixed"}


def test_the_gm_can_rule_that_an_item_is_beyond_an_expert():
    ruled = repair(PRIEST, knows=False)

    assert ruled.costs_attempt
    assert [ruled.attempt(rolled(roll)).result["repair"] for roll in (46, 96)] == ["unchanged", "botched"]


@pytest.mark.parametrize(
    ("details", "objection"),
    [
        ({"state": State.WORKING}, "device is not broken."),
        ({"state": State.DESTROYED}, "device is destroyed, and beyond repair."),
        ({"same_side": False}, "Priest is on another side."),
        ({"has_time": False}, "There is no time for repairs."),
        ({"has_tools": False}, "The side has no usable toolkit."),
    ],
)
def test_a_repair_needs_a_broken_item_on_the_same_side_and_time_and_tools(details, objection):
    assert repair(PRIEST, **details).objections == [objection]


@pytest.mark.parametrize("status", [Status.DEAD, Status.CAPTURED, Status.RETIRED])
def test_only_active_characters_repair(status):
    assert repair(agent(status=status)).objections == [f"Vex is {status}."]


def test_every_objection_is_given_at_once():
    assert len(repair(PRIEST, has_time=False, has_tools=False).objections) == 2


def test_the_best_odds_come_first_then_the_safest_then_the_cheapest_and_the_barred_last():
    genius = agent(name="Genius", sg=95, status=Status.CAPTURED)
    savant = agent(name="Savant", sg=75)
    options = [repair(by, keeper="Soldier") for by in (genius, SCRIBE, savant, PRIEST, SOLDIER)]

    ranked = [option.by.name for option in best_first(options)]

    assert ranked == ["Soldier", "Priest", "Savant", "Scribe", "Genius"]
