from rules.combat import figures, riders
from rules.conditions import Condition
from rules.effects import AddCondition
from rules.gear import Kind
from rules.qualities.quality import Step
from rules.qualities.situation import Situation
from tests.rules.builders import DARK_HERESY, acolyte, item, talents, with_house
from tests.rules.fights import Fight, foe, heard, player_of

GAME = with_house(
    DARK_HERESY,
    {"name": "Capped", "lines": [{"target": "damage", "operation": "at_most", "amount": 11}]},
    {"name": "Doubled", "lines": [{"target": "damage", "operation": "multiply", "amount": 2}]},
    {"name": "Keen", "lines": [{"target": "damage", "amount": 3}]},
    {"name": "Loud", "reminder": "Wakes the guards.", "reminds": ["attack"]},
    {
        "name": "Venom",
        "riders": [{"on": "wound", "delayed": True, "test": "t", "harm": "fatigue", "dice": "1d5"}],
    },
    {"name": "Stolid", "sort": "talent", "immune": ["stunned"]},
    {"name": "Weary", "sort": "talent", "riders": [{"on": "turn_starts", "harm": "fatigue", "amount": 1}]},
)


def duel(*traits, **rival):
    blade = item("blade", Kind.WEAPON, traits=traits)
    return Fight(GAME, acolyte(blade), foe(acolyte(name="Grub", t=30, **rival)))


def attack(play):
    return Situation(
        GAME.lexicon, play.scene.sheets["Vex"], play.scene.item("blade"), play.scene.sheets["Grub"]
    )


def damage(fight, without=(), **options):
    def rule(play):
        play.inputs["without"] = without
        play.result["figure"] = figures.figure(play, attack(play), "damage", 4)

    return fight.run(rule, "Vex", **options)


def test_a_figure_is_added_to_then_multiplied_then_capped():
    play = damage(duel("capped", "doubled", "keen"))

    terms = [(each.label, each.amount) for each in play.result["figure"].terms]
    assert terms == [("Keen", 3), ("Doubled", 7), ("Capped", -3)]


def test_what_follows_an_unticked_line_is_worked_out_afresh():
    play = damage(duel("capped", "doubled", "keen"), ["damage from Keen"])

    assert play.result["figure"].value == 8


def test_a_rival_neither_sees_a_line_nor_unticks_it():
    play = damage(duel("keen"), ["damage from Keen"], runner=player_of("enemies"))

    assert (play.result["figure"].value, play.considerations) == (7, {})


def test_reminders_come_once_and_only_to_the_bearers_side():
    def rule(play):
        for _ in range(2):
            figures.remind(play, attack(play), Step.ATTACK)

    play = duel("loud", "soul_drinker").run(rule, "Vex")

    assert heard(play.lines, "party") == ["Reminder, Loud: Wakes the guards.", "Not automated: Soul drinker."]
    assert heard(play.lines, "enemies") == []


def test_two_wounds_bring_one_delayed_test_at_the_end_of_the_victims_turn():
    fight = duel("venom").start_as_listed()
    for _ in range(2):
        fight.run(lambda play: riders.set_off(play, attack(play), "wound"), "Vex")
    fight.next_turn()
    assert fight.prompts == []

    fight.next_turn()
    fight.answer("roll_for_effect", 31, 2)
    fight.next_round()

    assert (fight["Grub"].taken("fatigue"), fight.prompts) == (2, [])


def test_out_of_a_fight_a_delayed_test_comes_at_once():
    fight = duel("venom")
    fight.run(lambda play: riders.set_off(play, attack(play), "wound"), "Vex")

    assert fight.answer("roll_for_effect", 30).result == {"success": True, "affected": False}


def test_a_rider_comes_at_the_start_of_each_of_their_turns():
    fight = duel(talents=talents("Weary")).start_as_listed()

    fight.next_round()
    fight.next_round()

    assert fight["Grub"].taken("fatigue") == 2


def test_an_immunity_keeps_a_condition_off_without_being_named_to_rivals():
    fight = duel(talents=talents("Stolid"))

    play = fight.run(lambda play: play.do(AddCondition("Grub", Condition("stunned"))), "Vex")

    assert fight.conditions("Grub") == []
    assert heard(play.lines, "party") == ["Grub is not stunned."]
