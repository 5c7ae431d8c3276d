import pytest

from rules.errors import NotAllowed
from rules.gear import Hindrance, State
from rules.supplies import spend
from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of

TRAINED = dict.fromkeys(DARK_HERESY.skills, 0)
DEVOUT = "with clergy, Sororitas or the devout"


def test_a_working_auspex_adds_twenty_to_awareness_and_is_marked_used():
    fight = kael(bought("auspex"), awareness=0)
    assert target_of(fight, "awareness") == 50
    play = fight.act("Kael", "test", 50, stat="awareness")

    assert play.lines[0].text.startswith("Awareness 30 + 20 Auspex = 50")
    assert fight.item("auspex").used


@pytest.mark.parametrize(
    "trouble", [{"state": State.FAULTY}, {"power_left": 0}, {"hindrances": frozenset({Hindrance.DROPPED})}]
)
def test_an_auspex_that_is_faulty_flat_or_dropped_adds_nothing_and_is_not_used(trouble):
    fight = kael(bought("auspex", **trouble), awareness=0)

    assert not fight.act("Kael", "test", 31, stat="awareness").result["success"]
    assert not fight.item("auspex").used


def test_an_auspex_can_be_left_switched_off():
    fight = kael(bought("auspex"), awareness=0)

    assert not fight.act("Kael", "test", 31, stat="awareness", without=["Auspex"]).result["success"]
    assert not fight.item("auspex").used


def test_a_spare_auspex_adds_nothing_and_is_not_used():
    fight = kael(bought("auspex"), bought("auspex", id="spare"), awareness=0)

    assert not fight.act("Kael", "test", 51, stat="awareness").result["success"]
    assert (fight.item("auspex").used, fight.item("spare").used) == (True, False)


@pytest.mark.parametrize(
    ("slug", "stat", "purpose", "bonus"),
    [
        ("auspex", "tech_use", "to find gas, life or radiation", 0),
        *(("bolt-cutters", stat, "to cut", 20) for stat in ("security", "athletics", "ag")),
        ("sanctified-lectitio-divinatus", "charm", DEVOUT, 20),
        ("locator-beacon", "tech_use", "to tune an auspex to it", 20),
        *(("locator-beacon", stat, "to plant it", 0) for stat in ("stealth", "sleight_of_hand")),
        ("map", "navigation", "in the area that it shows", 20),
        ("minesweeper", "scrutiny", "to find hidden metal or mines, given time", 40),
        ("minesweeper", "awareness", "to find hidden metal or mines", 20),
        *(("shovel", stat, "to dig", 20) for stat in ("athletics", "ag", "s")),
        ("tactical-mirror", "awareness", "to look round a corner or under a door", 20),
        ("tactical-wedge", "security", "to block a door one way", 20),
        ("tactical-wedge", "security", "to remove it from the blocked side", 0),
        ("vox-thief", "tech_use", "to tune it", 30),
        ("vox-thief", "stealth", "to plant it in a hiding place", 0),
        ("vox-thief", "sleight_of_hand", "to plant it on a moving or awkward target", 0),
    ],
)
def test_a_tool_helps_and_is_used_only_when_its_purpose_is_ticked(slug, stat, purpose, bonus):
    fight = kael(bought(slug), **TRAINED)
    offer = f"{fight.item(slug).name}, {purpose}"
    assert target_of(fight, stat, using=[offer]) == 30 + bonus

    assert not fight.act("Kael", "test", 31, stat=stat).result["success"]
    assert not fight.item(slug).used
    fight.act("Kael", "test", 31, stat=stat, using=[offer])
    assert fight.item(slug).used


def test_no_tool_is_offered_for_a_test_that_it_cannot_help():
    fight = kael(bought("sanctified-lectitio-divinatus"), bought("shovel"), bought("map"))

    assert fight.act("Kael", "test", 1, stat="bs").considerations == {}


def test_a_medikit_spends_a_dose_on_each_test_and_is_not_offered_when_empty():
    fight, offer = kael(bought("medikit", charges_left=1), medicae=0), "Medikit, to treat an injury"

    assert fight.act("Kael", "test", 40, stat="medicae", using=[offer]).result["success"]
    assert fight.act("Kael", "test", 40, stat="medicae").considerations == {}


@pytest.mark.parametrize(("slug", "left"), [("gas-canister", 9), ("matchbook", 19)])
def test_doses_and_matches_are_counted(slug, left):
    fight = kael(bought(slug))
    fight.do(*spend(fight.item(slug), 1).effects)

    assert fight.item(slug).charges_left == left


def test_reading_the_lectitio_earns_two_fervour():
    fight = kael(bought("sanctified-lectitio-divinatus"), fervour=3)
    fight.act("Kael", "read_scripture")

    assert fight["Kael"].stats["fervour"] == 5


def test_there_is_no_reading_in_a_fight_or_without_the_book():
    with pytest.raises(NotAllowed, match="no time"):
        kael(bought("sanctified-lectitio-divinatus")).start_as_listed().act("Kael", "read_scripture")
    with pytest.raises(NotAllowed, match="no holy book"):
        kael().act("Kael", "read_scripture")


@pytest.mark.parametrize(
    ("quality", "barrier", "metres", "heard"),
    [
        ("common", "none", 100, True),
        ("best", "none", 101, False),
        ("poor", "thin", 100, True),
        ("common", "thick", 5, False),
        ("good", "thick", 5, True),
        ("best", "thick", 5, True),
        ("best", "armour", 5, False),
    ],
)
def test_a_magscope_reaches_a_hundred_metres_and_a_fine_one_hears_through_stone(
    quality, barrier, metres, heard
):
    fight = kael(bought("vox-magscope", profile={"quality": quality}))

    assert fight.act("Kael", "listen", barrier=barrier, metres=metres).result == {"heard": heard}
    assert fight.item("vox-magscope").used


def test_a_faulty_magscope_hears_nothing():
    with pytest.raises(NotAllowed, match="Vox magscope is faulty"):
        kael(bought("vox-magscope", state=State.FAULTY)).act("Kael", "listen")
