"""A wizard that release 0.1 left open, in an archive that it wrote.

Kael's flamer ran flat, broke down on a 5, was given a supply by the Adept and botched by Kael. The Adept's
boltgun broke down on a 7, and they repaired it. Kael's auspex has yet to test.
"""

import json
from pathlib import Path

import pytest

from campaign.journal import Actor
from equipment.report import report
from equipment.results import findings_for
from equipment.services.faults import run_fault_test
from equipment.services.games import close_game, revise_circumstances
from equipment.services.results import correct_result, take_back_result
from quartermaster.archive.reading import import_archive
from quartermaster.archive.writing import campaign_archive
from rules.dice import Dice

AS_LEFT = {"Flamer": ("botched", 2), "Boltgun": ("working", None), "Auspex": ("working", None)}


@pytest.fixture
def gm(table):
    archive = Path(__file__).with_name("left_in_the_wizard.json").read_text(encoding="utf-8")
    return import_archive(table.gm, json.loads(archive))


def gear(gm):
    return {item.name: (item.state, item.power_left) for item in gm.campaign.items.all()}


def lines(gm):
    return {part.topic: [line.text for line in part.lines] for part in report(gm, gm.game)}


def test_it_goes_on_to_its_report(gm):
    run_fault_test(Actor(gm, Dice([50])), gm.campaign.items.get(name="Auspex"))
    close_game(Actor(gm), gm.game)

    assert gear(gm) == AS_LEFT
    assert lines(gm) == {
        "circumstances": ["The party: fault tests apply, a makeshift power source at hand, tools at hand."],
        "faults": [
            "Kael’s Flamer: rolled 5 against 10%: it breaks down.",
            "Kael’s Auspex: rolled 50 against 5%: it holds.",
            "Adept’s Boltgun: rolled 7 against 15%: it breaks down.",
        ],
        "power": ["Kael’s Flamer: power for 2 of 3 games, from a makeshift supply."],
        "repairs": [
            "Kael on their Flamer: Sagacity 60 − 10 unskilled = 50; rolled 98: botched.",
            "Adept on their Boltgun: Sagacity 60; rolled 30: fixed.",
        ],
        "outstanding": ["Kael’s Flamer is botched."],
    }


def test_its_results_go_and_return_with_their_grounds(gm):
    before = lines(gm)

    revise_circumstances(Actor(gm), gm.game, {"fault_tests": False, "power_source": False})
    assert gear(gm) == AS_LEFT | {"Flamer": ("working", 0)}
    assert lines(gm).keys() == {"circumstances", "power"}

    revise_circumstances(Actor(gm), gm.game, {"fault_tests": True, "power_source": True})
    assert (gear(gm), lines(gm)) == (AS_LEFT, before)


def test_its_dice_can_be_corrected(gm):
    [botch] = [each for each in findings_for(gm, gm.game) if "botched" in each.text]

    correct_result(Actor(gm, Dice([8])), botch.row)

    assert gear(gm)["Flamer"] == ("working", 2)


@pytest.mark.parametrize(("words", "state"), [("botched", "faulty"), ("Flamer: rolled 5", "working")])
def test_its_results_can_be_taken_back(gm, words, state):
    [finding] = [each for each in findings_for(gm, gm.game) if words in each.text]

    take_back_result(Actor(gm), finding.row)

    assert gear(gm)["Flamer"] == (state, 2)


@pytest.mark.parametrize("filed", [False, True])
def test_what_has_been_set_aside_survives_an_archive(table, gm, filed):
    [botch] = [each for each in findings_for(gm, gm.game) if "botched" in each.text]
    correct_result(Actor(gm, Dice([97])), botch.row)
    revise_circumstances(Actor(gm), gm.game, {"fault_tests": False})
    if filed:
        close_game(Actor(gm), gm.game)

    copy = import_archive(table.gm, json.loads(json.dumps(campaign_archive(gm.campaign))))

    assert lines(copy) == lines(gm)
    revise_circumstances(Actor(copy), copy.game, {"fault_tests": True})
    assert gear(copy)["Flamer"] == ("working" if filed else "botched", 2)
