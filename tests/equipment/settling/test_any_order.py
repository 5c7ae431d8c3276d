"""However the wizard is filled in and corrected, it ends as if the final answers had been entered once."""

from contextlib import suppress
from dataclasses import dataclass, field

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from campaign.errors import Conflict
from campaign.services.characters import edit_character
from campaign.undo import undo
from equipment.models import FaultTest, Item, RepairAttempt
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, edit_game, end_game, revise_circumstances
from equipment.services.giving import give_item
from equipment.services.power import recharge_item
from equipment.services.repairs import repair_item, rule_on_item
from equipment.services.results import correct_result, take_back_result
from equipment.services.using import tick_used
from equipment.workshop import Workshop
from rules.errors import Refusal
from tests.cast import reloaded
from tests.scenes import report_of, waiting

PEOPLE = ("Kael", "Adept", "Vex")
SIDES = ("party", "rivals")
LOOT = ("Flamer", "Boltgun", "Auspex", "Meltagun", "Toolkit", "Tool roll")
# The cogitator makes the Adept a better repairer for as long as it works.
GEAR = (*LOOT, "Cogitator")
SWITCHES = {
    "fault_tests": True,
    "recharge": False,
    "power_source": True,
    "tools_at_hand": False,
    "time_for_repairs": True,
}

people, gear, turns = st.sampled_from(PEOPLE), st.sampled_from(GEAR), st.integers(0, 11)
# A fault or a repair; either, by who rolls it; a failed repair; a botch.
d100 = st.sampled_from([5, 40, 70, 98])


def lay_out(table):
    rows = {
        "party": table.party,
        "rivals": table.rivals,
        "Kael": table.character("Kael", maintenance_skill="own_kit", stats={"sg": 60}),
        "Adept": table.character("Adept", maintenance_skill="skilled", stats={"sg": 60}),
        "Vex": table.character("Vex", side=table.rivals, stats={"sg": 60}),
        "Cultist": table.character("Cultist", side=table.rivals, throwaway=True),
    }
    for name, holder, figures in (
        ("Flamer", "Kael", {"kind": "weapon", "fault_chance": 50, "power_lasts": 3, "power_left": 1}),
        ("Boltgun", "Adept", {"kind": "weapon", "fault_chance": 15, "state": "faulty"}),
        ("Auspex", "Kael", {"fault_chance": 50, "power_lasts": 6, "power_left": 0}),
        ("Meltagun", "Vex", {"kind": "weapon", "fault_chance": 50, "power_lasts": 4, "power_left": 2}),
        ("Toolkit", "Adept", {"traits": ["toolkit"], "fault_chance": 10}),
        ("Tool roll", "Cultist", {"traits": ["toolkit"], "fault_chance": 50, "power_lasts": 2}),
        (
            "Cogitator",
            "Adept",
            {"kind": "tool", "fault_chance": 10, "modifiers": [{"target": "sg", "amount": 20}]},
        ),
    ):
        rows[name] = table.item(rows[holder], name, **figures)
    return rows | {"game": table.game()}


@dataclass
class Answers:
    """What the table would say really happened."""

    roster: set = field(default_factory=lambda: set(PEOPLE))
    switches: dict = field(default_factory=lambda: {side: dict(SWITCHES) for side in SIDES})
    dead: set = field(default_factory=set)
    loot: list = field(default_factory=list)
    used: set = field(default_factory=set)
    rulings: dict = field(default_factory=dict)
    # The die for each item, and for each pair of item and repairer, in the order of rolling.
    tests: dict = field(default_factory=dict)
    supplies: list = field(default_factory=list)
    repairs: dict = field(default_factory=dict)


class Evening:
    def __init__(self, table, rows):
        self.table, self.rows, self.game = table, rows, rows["game"]

    def gm(self, *dice):
        return self.table.actor(rolls=dice)

    def named(self, names):
        return [self.rows[name] for name in sorted(names)]

    def by_side(self, switches):
        return {self.rows[side].id: values for side, values in switches.items()}

    def end(self, answers):
        roster = {"roster": self.named(answers.roster)}
        end_game(self.gm(), self.game, sides=self.by_side(answers.switches), values=roster)

    def enter_once(self, answers):
        """Step by step, leaving out whatever the rules refuse."""
        rows = self.rows
        self.end(answers)
        for who in sorted(answers.dead):
            edit_character(self.gm(), rows[who], {"status": "dead"})
        for item, to in answers.loot:
            give_item(self.gm(), rows[item], rows[to])
        for (item, who), knows in answers.rulings.items():
            rule_on_item(self.gm(), rows[item], rows[who], knows)
        tick_used(self.gm(), self.named(answers.used))
        for item in waiting(self.game):
            if item.name in answers.tests:
                run_fault_test(self.gm(answers.tests[item.name]), item)
        for item, who in answers.supplies:
            with suppress(Refusal):
                recharge_item(self.gm(), rows[item], "improvised", rows[who])
        for (item, who), die in answers.repairs.items():
            with suppress(Refusal):
                repair_item(self.gm(die), rows[item], rows[who])

    def offers(self):
        workshop = Workshop(self.table.viewer(), [side.id for side in self.named(SIDES)])
        return {
            (item.name, each.by.name): (each.objections, each.attempts_left)
            for item in Item.objects.select_related("character", "side")
            for each in workshop.options(item)
        }

    def outcome(self):
        draft = {
            "gear": list(Item.objects.values_list("name", "character", "keeper", "state", "power_left")),
            "waiting": [item.name for item in waiting(self.game)],
            "attempts": self.offers(),
            "report": self.report(self.table.gm),
            "the party's report": self.report(self.table.player),
        }
        close_game(self.table.actor(override=True), self.game)
        return draft | {"filed report": self.report(self.table.gm)}

    def report(self, user):
        sections = report_of(self.table, reloaded(self.game), user)
        return sections | {"casualties": sorted(sections.get("casualties", []))}


class Wizard(RuleBasedStateMachine):
    def __init__(self, evening):
        super().__init__()
        self.evening, self.rows, self.gm, self.game = evening, evening.rows, evening.gm, evening.game
        self.start = transaction.savepoint()
        self.answers = None
        # Entries that can be undone, each with how to strike it from the answers.
        self.entered = {}

    @initialize(
        absent=st.sets(people, max_size=1),
        unused=st.sets(gear, max_size=2),
        dice=st.lists(d100, min_size=2, max_size=4),
    )
    def end_the_game(self, absent, unused, dice):
        self.answers = Answers(roster=set(PEOPLE) - absent, used=set(GEAR) - unused)
        self.evening.end(self.answers)
        tick_used(self.gm(), self.evening.named(self.answers.used))
        for die in dice:
            self.roll_a_test(0, die)

    @rule(item=gear)
    def tick(self, item):
        self.answers.used ^= {item}
        change = [self.rows[item]]
        tick_used(self.gm(), *((change, []) if item in self.answers.used else ([], change)))

    @rule(side=st.sampled_from(SIDES), switch=st.sampled_from(list(SWITCHES)))
    def switch(self, side, switch):
        self.answers.switches[side][switch] ^= True
        revise_circumstances(self.gm(), self.game, sides=self.evening.by_side(self.answers.switches))

    @rule(who=people)
    def change_the_roster(self, who):
        self.answers.roster ^= {who}
        edit_game(self.gm(), self.game, {"roster": self.evening.named(self.answers.roster)})
        revise_circumstances(self.gm(), self.game, sides=self.evening.by_side(self.answers.switches))

    @rule(who=people)
    def change_a_casualty(self, who):
        self.answers.dead ^= {who}
        edit_character(
            self.gm(), self.rows[who], {"status": "dead" if who in self.answers.dead else "active"}
        )

    @rule(item=st.sampled_from(LOOT), to=st.sampled_from(PEOPLE + SIDES))
    def loot(self, item, to):
        """From a throwaway, or from someone who falls for it. A gift from the living is no correction."""
        holder = reloaded(self.rows[item]).character
        if holder and holder != self.rows[to]:
            if not holder.throwaway and holder.name not in self.answers.dead:
                self.change_a_casualty(holder.name)
            entry, loot = give_item(self.gm(), self.rows[item], self.rows[to]), self.answers.loot
            loot.append((item, to))
            self.entered["loot", item] = (
                entry,
                lambda: loot.pop(max(n for n, each in enumerate(loot) if each[0] == item)),
            )

    @rule(item=gear, who=people, knows=st.sampled_from([True, False, None]))
    def rule_on_skill(self, item, who, knows):
        self.answers.rulings[item, who] = knows
        rule_on_item(self.gm(), self.rows[item], self.rows[who], knows)

    @rule(turn=turns, die=d100)
    def roll_a_test(self, turn, die):
        if item := pick(waiting(self.game), turn):
            assert item.name not in self.answers.tests, "A correction has bought a second roll."
            self.answers.tests[item.name] = die
            entry = run_fault_test(self.gm(die), item)
            self.entered["test", item.name] = entry, lambda: self.answers.tests.pop(item.name)

    @rule(item=st.sampled_from(["Flamer", "Auspex", "Meltagun"]), who=st.sampled_from(["Adept", "Kael"]))
    def improvise(self, item, who):
        with suppress(Refusal):
            entry = recharge_item(self.gm(), self.rows[item], "improvised", self.rows[who])
            if entry.written:
                self.answers.supplies.append((item, who))
                self.entered["supply", item, who] = entry, lambda: self.answers.supplies.remove((item, who))

    @rule(tries=st.lists(st.tuples(turns, d100), min_size=1, max_size=2))
    def repair(self, tries):
        repairs = self.answers.repairs
        for turn, die in tries:
            allowed = [pair for pair, (objections, _) in self.evening.offers().items() if not objections]
            if not (pair := pick(allowed, turn)):
                return
            # Someone who has tried before is given no new dice.
            entry = repair_item(self.gm(*[die][pair in repairs :]), *map(self.rows.get, pair))
            self.entered.pop(("repair", pair), None)
            if pair not in repairs:
                self.entered["repair", pair] = entry, lambda pair=pair: repairs.pop(pair)
            repairs[pair] = repairs.pop(pair, die)

    @rule(turn=turns)
    def undo_something(self, turn):
        if key := pick(list(self.entered), turn):
            entry, strike_out = self.entered[key]
            with suppress(Conflict):
                undo(self.gm(), entry)
                strike_out()
                del self.entered[key]

    @rule(turn=turns, die=st.one_of(d100, st.none()))
    def change_a_roll(self, turn, die):
        """With no die, it is taken back."""
        if not (key := pick([*self.answers.tests, *self.answers.repairs], turn)):
            return
        if key in self.answers.tests:
            dice, row = self.answers.tests, FaultTest.objects.get(item__name=key)
        else:
            dice, row = self.answers.repairs, RepairAttempt.objects.get(item__name=key[0], by__name=key[1])
        if die:
            correct_result(self.gm(die), row)
            dice[key] = die
        else:
            take_back_result(self.gm(), row)
            del dice[key]

    def teardown(self):
        try:
            if self.answers:
                corrected = self.evening.outcome()
                transaction.savepoint_rollback(self.start)
                self.evening.enter_once(self.answers)
                assert corrected == self.evening.outcome()
        finally:
            transaction.savepoint_rollback(self.start)


def pick(choices, turn):
    return choices[turn % len(choices)] if choices else None


@pytest.mark.sweep
def test_any_order_of_answers_and_corrections_ends_as_the_final_answers_entered_once(table):
    evening = Evening(table, lay_out(table))
    quickly = settings(
        max_examples=60,
        stateful_step_count=16,
        derandomize=True,
        database=None,
        deadline=None,
        # Shrinking takes many minutes, and a failure of 16 steps can be read as it is.
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )

    run_state_machine_as_test(lambda: Wizard(evening), settings=quickly)
