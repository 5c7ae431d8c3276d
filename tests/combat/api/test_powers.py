"""Casting, from the sheet to the target's wounds."""

import pytest

from tests.visitor import Visitor


@pytest.fixture
def coven(fight):
    fight.enlist("Kael", stats={"wp": 50, "psy_rating": 3})
    fight.start(Kael=15, Vex=10, Mira=5)
    return fight


def learn(fight, **power):
    return fight.gm.create(f"{fight.sheet('Kael')}talents/", **power)["id"]


def answer(fight, api, **inputs):
    [prompt] = fight.prompts(api)
    return api.post(f"prompts/{prompt['id']}/answer/", **inputs)


def test_a_gms_own_power_crushes_and_snares_until_it_is_let_go(coven):
    vice = learn(coven, name="Vice", kind="power", profile={"effect": "crush", "damage": "2d10"})

    coven.act(coven.player, "Kael", "cast", power=vice, target=coven.ids["Vex"], rating=2, dice=[60])
    answer(coven, coven.rival, how="take")
    answer(coven, coven.rival, dice=[90, 4, 5, 90])

    assert coven.gm.get(coven.sheet("Vex"))["health"]["wounds"] == 4 + 5 - 3
    assert list(coven.conditions("Vex")) == ["snared"]
    coven.act(coven.player, "Kael", "release_power")
    assert coven.conditions("Vex") == {}


def test_a_subtle_power_is_in_the_log_of_only_its_caster_and_the_gm(coven):
    link = learn(coven, power="telepathic-link")
    others = coven.log(coven.companion), coven.log(coven.rival)

    coven.act(coven.player, "Kael", "cast", power=link, target=coven.ids["Vex"], dice=[10])

    assert "casts Telepathic Link" in str(coven.log(coven.player))
    assert "casts Telepathic Link" in str(coven.log())
    assert (coven.log(coven.companion), coven.log(coven.rival)) == others


@pytest.mark.parametrize(("power", "ally_sees"), [("telepathic-link", False), ("telekine-shield", True)])
def test_an_ally_sees_a_power_being_sustained_only_if_it_is_not_subtle(coven, power, ally_sees):
    coven.act(
        coven.player, "Kael", "cast", power=learn(coven, power=power), target=coven.ids["Mira"], dice=[10]
    )

    def sees(who):
        visitor = Visitor(getattr(coven.table, who))
        screens = [visitor.go(f"/{path}").text for path in (coven.sheet("Kael"), coven.url)]
        return any("Sustaining" in each for each in (*screens, str(coven.seen(getattr(coven, who)))))

    assert (sees("gm"), sees("player"), sees("companion")) == (True, True, ally_sees)
