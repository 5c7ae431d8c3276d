import pytest

from tests.cast import Table, reloaded
from tests.visitor import GAMES, Visitor, nothing_changes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("game", "stats"),
    [
        ("inquisitor", {"ws": 65}),
        ("dark_heresy", {"ws": 42, "dodge": 10}),
        ("wrath_glory", {"agility": 4, "tech": 2, "defence": 5}),
    ],
)
def test_a_player_makes_a_character_and_lands_on_the_sheet(game, stats):
    table = Table.lay(game)
    form = Visitor(table.player).open("create-character", table.campaign)

    sheet = form.save({f"stats.{key}": value for key, value in stats.items()}, name="Kael").onward()

    assert "Kael Played by player" in sheet.text
    assert table.campaign.characters.get().stats.items() >= stats.items()


@pytest.mark.parametrize("game", GAMES)
def test_a_character_form_saves_what_was_changed_and_nothing_else(game):
    table = Table.lay(game)
    kael = table.character(players=[table.player], notes="One\nTwo", load_limit="12.5", experience=1200)

    for user in (table.gm, table.player):
        with nothing_changes():
            Visitor(user).open("edit-character", kael).save()
    Visitor(table.gm).open("edit-character", kael).save(players=[], side=table.rivals.id, hidden="on")

    kael = reloaded(kael)
    assert (kael.side, kael.hidden, kael.controls.count()) == (table.rivals, True, 0)


def test_a_player_cannot_slip_in_what_only_a_gm_may_set(table):
    kael = table.character(players=[table.player])
    form = Visitor(table.player).open("edit-character", kael)

    with nothing_changes():
        form.save(side=table.rivals.id, maintenance_skill="skilled", gm_notes="Mine")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("name", ""),
        ("name", "Ka\0el"),
        ("name", "K" * 101),
        ("notes", "\0"),
        ("stats.ws", "-1"),
        ("stats.ws", "9" * 30),
        ("stats.ws", "4.5"),
        ("experience", "9" * 30),
        ("load_limit", "-3"),
        ("load_limit", "9" * 30),
        ("status", "undead"),
    ],
)
def test_an_impossible_value_is_marked_beside_its_field(table, field, typed):
    form = Visitor(table.gm).open("edit-character", table.character())

    with nothing_changes():
        answer = form.submit({field: typed}, role="Veteran")

    assert (answer.status, set(answer.errors)) == (400, {field})
    assert answer.values["role"] == ["Veteran"]


def test_another_campaigns_side_and_players_are_refused(table):
    other = Table.lay()
    form = Visitor(table.gm).open("edit-character", table.character())

    with nothing_changes():
        answer = form.submit(side=other.party.id, players=other.member(other.player).id)

    assert set(answer.errors) == {"side", "players"}


def test_an_emptied_number_that_can_be_nothing_is_nothing(table):
    kael = table.character(experience=40, load_limit=10, stats={"ws": 70})

    Visitor(table.gm).open("edit-character", kael).save(experience="", load_limit="")

    kael = reloaded(kael)
    assert (kael.stats["ws"], kael.experience, kael.load_limit) == (70, 0, None)


def test_experience_goes_up_and_down_but_not_below_nothing(table):
    kael, gm = table.character(), Visitor(table.gm)

    gm.open("adjust", kael, "experience").save(amount="1,200", sign="1")
    gm.open("adjust", kael, "experience").save(amount="200", sign="-1")
    refused = gm.open("adjust", kael, "experience").submit(amount="1001", sign="-1")

    assert set(refused.errors) == {"amount"}
    assert reloaded(kael).experience == 1000


@pytest.mark.parametrize("game", GAMES)
def test_a_talent_is_added_edited_and_removed(game):
    table = Table.lay(game)
    kael, gm = table.character(), Visitor(table.gm)

    gm.open("add-talent", kael).save(name="Leathery", modifiers="+1 Toughness\r\n−2 all tests when blinded")
    talent = kael.talents.get()
    with nothing_changes():
        gm.open("edit-talent", talent).save()
    gm.open("edit-talent", talent).save(reminder="Shrugs it off.")

    assert "Leathery Automated Shrugs it off. · +1 Toughness" in gm.visit("sheet", kael).text
    gm.press("remove-talent", talent)
    assert not kael.talents.exists()


@pytest.mark.parametrize("game", GAMES)
def test_a_condition_is_set_and_ended(game):
    table = Table.lay(game)
    kael, player = table.character(players=[table.player]), Visitor(table.player)

    player.open("add-condition", kael).save(name="Prone")
    assert [(each.name, each.visible) for each in kael.conditions.all()] == [("prone", True)]
    player.press("end-condition", kael.conditions.get())
    assert not kael.conditions.exists()
