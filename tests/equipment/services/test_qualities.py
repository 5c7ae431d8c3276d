import pytest
from django.core.exceptions import PermissionDenied

from campaign.errors import Conflict, Stale
from campaign.models import HouseQuality
from campaign.services.talents import add_talent, remove_talent
from campaign.undo import undo
from equipment.qualities import qualities_for
from equipment.services.damage import deal_damage
from equipment.services.qualities import add_quality, delete_quality, edit_quality
from tests.campaign.live.test_waking import EVERYBODY, woken
from tests.cast import Table, reloaded
from tests.scenes import blamed_on, log_of, refused, sheet_of

HEFTY = {"name": "Hefty", "sort": "gear", "lines": [{"target": "weight", "amount": 2}]}


def write(table, written):
    return HouseQuality.objects.get(id=add_quality(table.actor(), written).result["id"])


def carried(character):
    return sheet_of(character).load.carried


def test_a_word_counts_from_when_it_is_written_until_it_is_deleted_and_each_step_can_be_undone(table):
    kael = table.character()
    table.item(kael, "Maul", weight=3, traits=["hefty"])
    hefty = write(table, HEFTY)
    assert carried(kael) == 5

    edited = edit_quality(table.actor(), hefty, {"lines": [{"target": "weight", "amount": 4}]}, 1)
    assert (carried(kael), woken(edited)) == (7, EVERYBODY)
    with refused(Stale):
        edit_quality(table.actor(), hefty, {"reminder": "Late."}, 1)
    with refused(PermissionDenied):
        delete_quality(table.actor(table.player), hefty)

    deleted = delete_quality(table.actor(), hefty)
    assert carried(kael) == 3
    undo(table.actor(), deleted)
    undo(table.actor(), edited)
    assert carried(kael) == 5


def test_only_the_gm_hears_whom_a_new_name_leaves_behind(table):
    hefty = write(table, HEFTY)
    write(table, {"name": "Leaden", "sort": "mod", "grants": [{"word": "hefty"}]})
    table.item(table.character("Lurker", hidden=True), "Maul", traits=["hefty"])

    edit_quality(table.actor(), hefty, {"name": "Weighty"})

    news = "The quality Hefty is renamed Weighty."
    assert log_of(table)[0].summary == f"{news} It no longer counts for Lurker’s Maul, the quality Leaden."
    assert log_of(table, table.player)[0].summary == news
    problems = [problem for each in qualities_for(table.viewer()) for problem in each.definition.problems]
    assert problems == ["There is no quality called “hefty”."]


@pytest.mark.django_db
def test_the_gm_hears_what_replacing_the_games_own_does_to_what_has_it():
    table = Table.lay("dark_heresy")
    table.item(table.party, "Odd gun", traits=["Proven (3)"])
    table.campaign.catalogue.all().delete()

    proven = write(table, {"name": "proven", "sort": "weapon", "reminder": "Ask me."})
    assert log_of(table)[0].summary == (
        "A new quality: proven. It takes the place of the game’s Proven. "
        "It no longer counts for Odd gun in a stash."
    )
    edit_quality(table.actor(), proven, {"takes": "rating"})
    delete_quality(table.actor(), proven)
    assert log_of(table)[0].summary.endswith("The game’s own now counts for Odd gun in a stash.")


def test_an_undo_makes_neither_two_of_one_name_nor_one_that_cannot_apply(table):
    deleted = delete_quality(table.actor(), write(table, HEFTY))
    again = write(table, HEFTY | {"name": "HEF-TY"})
    with refused(Conflict):
        undo(table.actor(), deleted)

    rated = edit_quality(table.actor(), again, {"takes": "rating"})
    edit_quality(table.actor(), again, {"lines": [{"target": "weight", "amount": {"quantity": "rating"}}]})
    with refused(Conflict):
        undo(table.actor(), rated)
    with blamed_on("lines.0"):
        edit_quality(table.actor(), again, {"takes": "nothing"})


def test_a_full_campaign_takes_no_more_and_opens_even_if_one_cannot_be_read(table):
    unreadable = {"sort": "gear", "lines": [{"target": "luck"}, *HEFTY["lines"]]}
    HouseQuality.objects.bulk_create(
        HouseQuality(campaign=table.campaign, name=f"Odd {number}", **unreadable) for number in range(200)
    )

    with refused(Conflict, "at most 200"):
        add_quality(table.actor(), HEFTY)
    assert [line.target for line in table.campaign.rules.lexicon.word("odd 7").quality.lines] == ["weight"]


@pytest.mark.django_db
def test_a_limit_that_a_quality_moves_takes_someone_down_or_gets_them_up():
    table = Table.lay("dark_heresy")
    # Toughness and Willpower bonuses of 3 bear 6 fatigue.
    kael = table.character(stats={"t": 30, "wp": 30})
    deal_damage(table.actor(), kael, 7, track="fatigue")

    def is_down():
        return reloaded(kael).conditions.filter(name="unconscious").exists()

    def lines(amount):
        return {"lines": [{"target": "fatigue_limit", "amount": amount}]}

    add_talent(table.actor(), kael, {"name": "Tireless"})
    assert is_down()
    tireless = write(table, {"name": "Tireless", "sort": "talent"} | lines(1))
    assert not is_down()
    worse = edit_quality(table.actor(), tireless, lines(-1))
    assert is_down()
    table.character("Someone later")
    undo(table.actor(), worse)
    assert not is_down()
    remove_talent(table.actor(), kael.talents.get())
    assert is_down()
