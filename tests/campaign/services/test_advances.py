"""Every price is worked by hand from the game's table."""

import pytest

from campaign.errors import Conflict
from campaign.models import Advance
from campaign.services.characters import edit_character
from campaign.services.experience import award, buy_advance, take_back_advance
from campaign.undo import undo
from rules.errors import Invalid, NotAllowed
from tests.campaign.api.client import Api
from tests.cast import Table, reloaded
from tests.visitor import Visitor, nothing_changes

pytestmark = pytest.mark.django_db


def acolyte(*aptitudes, experience=20_000, settings=None, **values):
    table = Table.lay("dark_heresy", **settings or {})
    return table, table.character(
        players=[table.player], aptitudes=list(aptitudes), experience=experience, **values
    )


def costs(table, character, times, **wanted):
    return [buy_advance(table.actor(table.player), character, wanted).result["cost"] for _ in range(times)]


@pytest.mark.parametrize(
    ("aptitudes", "prices"),
    [
        (["bs", "finesse"], [100, 250, 500, 750, 1250]),
        (["finesse"], [250, 500, 750, 1000, 1500]),
        (["ws", "offence"], [500, 750, 1000, 1500, 2500]),
    ],
)
def test_a_characteristic_has_five_advances_of_five_priced_by_aptitude(aptitudes, prices):
    table, kael = acolyte(*aptitudes, stats={"bs": 30})

    assert costs(table, kael, 5, stat="bs") == prices
    assert (reloaded(kael).stats["bs"], reloaded(kael).experience_spent) == (55, sum(prices))
    with pytest.raises(NotAllowed, match="all five"):
        costs(table, kael, 1, stat="bs")


@pytest.mark.parametrize(
    ("aptitudes", "skill", "prices"),
    [
        (["ag", "defence"], "dodge", [100, 200, 300, 400]),
        (["defence"], "dodge", [200, 400, 600, 800]),
        ([], "dodge", [300, 600, 900, 1200]),
        # Everyone has General.
        ([], "athletics", [200, 400, 600, 800]),
    ],
)
def test_a_skill_has_four(aptitudes, skill, prices):
    table, kael = acolyte(*aptitudes)

    assert costs(table, kael, 4, stat=skill) == prices
    assert reloaded(kael).stats[skill] == 30


def test_each_speciality_is_bought_apart_however_it_is_spelt():
    table, kael = acolyte("int")

    paid = [
        costs(table, kael, 1, stat="common_lore", speciality=each)
        for each in ("Imperium", "War", " imperium")
    ]

    assert paid == [[100], [100], [200]]
    assert [(each["name"], each["advance"]) for each in reloaded(kael).specialities] == [
        ("Imperium", 10),
        ("War", 0),
    ]


def test_a_talent_is_priced_by_tier_a_psy_rating_by_itself_and_influence_not_at_all():
    table, kael = acolyte("bs", "offence", stats={"psy_rating": 2})

    assert costs(table, kael, 1, talent="Mighty Shot") == [400]
    assert costs(table, kael, 1, stat="psy_rating") == [600]
    with pytest.raises(NotAllowed, match="cannot be bought"):
        costs(table, kael, 1, stat="inf")
    with pytest.raises(NotAllowed):
        costs(table, kael, 1, talent="mighty shot")
    with pytest.raises(Invalid, match="no listed price"):
        costs(table, kael, 1, talent="Friends in low places")


def test_what_is_too_dear_is_refused_and_only_the_gm_names_another_price():
    table, kael = acolyte(experience=400)
    player = Api(table.player)

    with nothing_changes():
        refusal = player.post(f"characters/{kael.id}/advances/", 409, stat="ws")
        player.post(f"characters/{kael.id}/advances/", 403, stat="ws", cost=1)

    assert "costs 500 XP, and Kael has 400" in refusal["detail"]
    assert Api(table.gm).create(f"characters/{kael.id}/advances/", stat="ws", cost=50)["cost"] == 50
    assert reloaded(kael).experience_left == 350


def test_an_advance_is_taken_back_out_of_turn_but_not_from_under_a_later_one():
    table, kael = acolyte(stats={"ws": 30})
    costs(table, kael, 1, talent="Jaded")
    costs(table, kael, 2, stat="ws")
    jaded, first, second = Advance.objects.all()

    take_back_advance(table.actor(table.player), jaded)
    with pytest.raises(Conflict, match="Take back Weapon Skill 40 first"):
        take_back_advance(table.actor(table.player), first)
    taken_back = take_back_advance(table.actor(table.player), second)

    assert (reloaded(kael).stats["ws"], reloaded(kael).experience_spent, kael.talents.count()) == (35, 500, 0)
    undo(table.actor(table.player), taken_back)
    assert (reloaded(kael).stats["ws"], reloaded(kael).experience_spent) == (40, 1250)


def test_nobody_pays_a_price_that_their_screen_did_not_show():
    table, kael = acolyte()
    dialog = Visitor(table.player).go(f"/characters/{kael.id}/advances/new/?stat=ws")
    assert "500 XP" in dialog.text
    buy_advance(table.actor(), kael, {"stat": "ws"})

    with nothing_changes():
        answer = dialog.visitor.post(f"{dialog.path}?stat=ws", dialog.values)

    assert "750 XP" in answer.text


def test_the_gm_can_have_players_change_stats_only_by_buying_them():
    table, kael = acolyte(settings={"advances_only": True})
    player, sheet = Api(table.player), f"characters/{kael.id}/"

    with nothing_changes():
        player.patch(sheet, 403, stats={"ws": 60})
        player.patch(sheet, 403, experience=99_999)
        player.patch(sheet, 403, aptitudes=["ws"])
        player.post(f"{sheet}adjust/", 403, counter="experience_spent", amount=-1)
        player.post(f"{sheet}talents/", 403, name="Jaded")

    player.patch(sheet, notes="Still mine to write.")
    player.create(f"{sheet}advances/", stat="ws")
    edit_character(table.actor(), kael, {"stats": {"ws": 60}})


def test_wrath_and_glory_prices_the_new_rating_and_gives_a_rank_for_each_forty_earned():
    table = Table.lay("wrath_glory")
    stats = {"tier": 2, "agility": 3, "stealth": 2}
    kova = table.character(players=[table.player], stats=stats, experience=200)

    assert costs(table, kova, 2, stat="agility") == [20 - 10, 35 - 20]
    assert costs(table, kova, 2, stat="stealth") == [6, 8]
    ranks = [
        award(table.actor(), [kova], each) and reloaded(kova).stats.get("rank", 1) for each in (39, 1, 500)
    ]
    assert ranks == [1, 2, 3]


@pytest.mark.parametrize("began_with", [100, 0])
def test_a_tier_that_is_raised_does_not_turn_starting_experience_into_rank(began_with):
    table = Table.lay("wrath_glory")
    kova = table.character(stats={"tier": 1}, experience=began_with)
    edit_character(table.actor(), kova, {"stats": {"tier": 2}})

    assert [
        award(table.actor(), [kova], each) and reloaded(kova).stats.get("rank", 1) for each in (11, 28, 1)
    ] == [1, 1, 2]


def test_in_inquisitor_the_gm_awards_a_number_or_a_roll(table):
    kael = table.character(players=[table.player], stats={"nv": 60})

    buy_advance(table.actor(rolls=[4]), kael, {"stat": "nv", "amount": "1d6", "reason": "Held on"})

    assert (reloaded(kael).stats["nv"], kael.advances.get().reason) == (64, "Held on")
    Api(table.player).post(f"characters/{kael.id}/advances/", 403, stat="nv", amount="9")
