"""A table that upgrades in the middle of an attack, or of the wizard, plays on and can still undo."""

import gzip
import json

import pytest

from equipment.pages.wizard.steps import GM_STEPS, STEPS
from quartermaster.archive.reading import import_archive, parse
from tests.campaign.api.client import Api
from tests.visitor import Visitor, nothing_changes
from tools.sample_play import SCENES, Evening


def damage(evening):
    return evening.state()["damage"]


def a_blow_to_parry(evening):
    # Weapon Skill 40 fails on 41. Kael declared two strikes, so he has one left.
    evening.answer("gm", "defend", defence="dodge", dice=[41])
    assert damage(evening) == {"Kael": 0, "Vex": 7}
    evening.act("Kael", "perform", target=evening.id_of("characters", "Vex"), dice=[60, 90, 2])
    evening.answer("gm", "defend", defence="none")
    assert damage(evening) == {"Kael": 0, "Vex": 7 + 2}


def a_shot_at_a_force_field(evening):
    evening.answer("player", "force_field", dice=[3])
    assert damage(evening) == {"Kael": 9 - 3, "Vex": 0}


def sixes_to_shift(evening):
    # The shifted die's 6 is two Icons, and Vex has Resilience 3. One Icon then turns a Wound into Shock.
    evening.answer("player", "shift", spend="1", dice=[6])
    assert damage(evening) == {"Kael": 0, "Vex": 4 + 2 - 3}
    evening.answer("gm", "determination", dice=[4, 1])
    assert damage(evening) == {"Kael": 0, "Vex": 2}


def a_hit_held_up_by_a_complication(evening):
    # 31 is a jam, and the hit still lands.
    evening.answer("player", "complication", dice=[3, 1])
    assert evening.state()["gear"]["Gun"]["hindrances"] == ["jammed"]
    assert damage(evening) == {"Kael": 0, "Vex": 5 - 3}
    evening.answer("gm", "determination", dice=[1, 1])


def a_shot_to_evade(evening):
    evening.answer("gm", "evade", how="take")
    damage_to_roll(evening)


def damage_to_roll(evening):
    # 1d10+2, against Toughness bonus 3.
    evening.answer("player", "roll_damage", dice=[6])
    assert damage(evening) == {"Kael": 0, "Vex": 6 + 2 - 3}


def half_way_through_the_wizard(evening):
    [game], kael = evening.listed("games"), evening.id_of("characters", "Kael")
    assert set(game["pending_fault_tests"]) == {
        evening.id_of("items", name) for name in ("Carbine", "Stubber")
    }
    carbine = f"items/{evening.id_of('items', 'Carbine')}/"

    # Each gun breaks down on 20 or less. Kael repairs on Sagacity 60, less 20 for an unskilled hand.
    evening.tend("player", "Carbine", "fault-test", dice=[20])
    evening.tend("gm", "Stubber", "fault-test", dice=[21])
    assert "one attempt" in Api(evening.people["gm"]).post(f"{carbine}repair/", 409, by=kael)["detail"]
    evening.tend("gm", "Carbine", "repair", by=kael, dice=[40], override=True)
    evening.do("gm", f"games/{game['id']}/close/")

    gear = evening.state()["gear"]
    assert [name for name, item in gear.items() if item["state"] != "working"] == ["Pistol"]
    assert (gear["Pistol"]["power_left"], evening.state()["games"]) == (2, ["closed"])
    report = evening.get(f"games/{game['id']}/report/")["markdown"]
    for before_the_upgrade in ("rolled 21 against 20%", "rolled 20 against 20%", "rolled 60"):
        assert before_the_upgrade in report
    assert "rolled 40: fixed" in report


# Each scene is finished by the function of the same name above.
ENDINGS = {scene.__name__: globals()[scene.__name__] for scene in SCENES}


@pytest.fixture(params=ENDINGS)
def name(request, facts):
    if request.param not in facts["scenes"]:
        pytest.skip("This scene came after that release.")
    return request.param


@pytest.fixture
def scene(facts, name):
    return facts["scenes"][name]


@pytest.fixture
def evening(people, scene):
    return Evening(people, scene["campaign"])


def play_on(evening, name):
    ENDINGS[name](evening)
    assert evening.state()["prompts"] == []


def undo_one_by_one(evening, steps, who):
    for step in reversed(steps):
        Api(evening.people[who or step["by"]]).post(f"log/{step['entry']}/undo/")
        assert evening.state() == step["before"], step["summary"]


def test_it_opens_as_it_was_left_for_the_gm_and_the_player(evening, scene):
    assert evening.state() == scene["state"]

    [game] = evening.listed("games")
    for role, user in evening.people.items():
        steps = [step for step in STEPS if role == "gm" or step not in GM_STEPS]
        wizard = [f"/games/{game['id']}/wizard/{step}/" for step in steps]
        for page in (
            f"/{evening.path}log/",
            *([f"/{evening.path}fight/"] if scene["state"]["rounds"] else wizard),
        ):
            assert Visitor(user).go(page).status == 200, page


@pytest.mark.sweep
@pytest.mark.parametrize("who", ["gm", None], ids=["gm", "doer"])
def test_play_goes_on_and_is_undone_step_by_step_back_through_the_upgrade(evening, scene, name, who):
    play_on(evening, name)

    undo_one_by_one(evening, scene["steps"] + evening.steps, who)


@pytest.mark.sweep
def test_an_earlier_step_is_undone_and_redone_and_play_goes_on(evening, scene, name):
    last = scene["steps"][-1]
    api = Api(evening.people[last["by"]])

    undone = api.post(f"log/{last['entry']}/undo/")
    api.post(f"log/{undone['id']}/undo/")

    assert evening.state() == scene["state"]
    play_on(evening, name)


@pytest.mark.sweep
def test_the_gm_rewinds_through_the_upgrade_at_one_stroke(evening, scene, name):
    first = scene["steps"][0]
    play_on(evening, name)

    Api(evening.people["gm"]).post(f"log/{first['entry']}/undo-back-to/")

    assert evening.state() == first["before"]


@pytest.mark.sweep
def test_an_earlier_step_is_not_undone_from_under_what_has_followed_it_since(evening, scene, name):
    play_on(evening, name)
    # What opened the prompt, or ended the game.
    steps = scene["steps"]
    cause = next((step for step in steps if "Maintenance begins" in step["summary"]), steps[-1])

    assert Api(evening.people["gm"]).post(f"log/{cause['entry']}/undo/", 409)["code"] == "conflict"


def test_a_player_cannot_undo_the_gms_earlier_steps(evening, scene):
    [*_, last] = (step for step in scene["steps"] if step["by"] == "gm")
    player = Api(evening.people["player"])

    with nothing_changes():
        assert player.client.post(f"/api/v1/log/{last['entry']}/undo/").status_code in (403, 404)


@pytest.mark.sweep
def test_its_archive_imports_and_play_goes_on(release, people, scene, name):
    archive = json.loads(gzip.decompress((release / "archives.json.gz").read_bytes()))[name]
    gm = people["gm"]

    campaign = import_archive(gm, parse(json.dumps(archive).encode())).campaign

    evening = Evening({"gm": gm, "player": gm}, campaign.id)
    assert evening.state() == scene["state"]
    play_on(evening, name)
