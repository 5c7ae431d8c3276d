from decimal import Decimal

import pytest

from tests.cast import Table, reloaded
from tests.visitor import GAMES, Visitor, nothing_changes

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", GAMES)
def test_a_one_off_is_saved_with_its_traits_and_then_edited(game):
    table = Table.lay(game)
    kael, gm = table.character(), Visitor(table.gm)

    gm.open("add-item", kael).save(name="Relic", weight="3,5", traits=["toolkit"], other_traits="Holy")
    relic = kael.items.get()
    assert (relic.weight, relic.traits) == (Decimal("3.5"), ["toolkit", "holy"])
    gm.open("edit-item", relic).save(traits=["toolkit"], fault_chance="15%")

    assert (reloaded(relic).traits, reloaded(relic).fault_chance) == (["toolkit"], 15)


@pytest.mark.parametrize("game", GAMES)
def test_an_unchanged_form_changes_no_kind_of_item(game):
    table = Table.lay(game)
    kael, gm = table.character(), Visitor(table.gm)
    slugs = ["plasma-gun", "power-armour", "refractor-field", "backpack", "bionic-arm", "frag-grenade"]
    items = [table.item(kael, catalogue=slug, notes="One\nTwo", hindrances=["jammed"]) for slug in slugs]

    with nothing_changes():
        for item in items:
            gm.open("edit-item", item).save()


def test_a_weight_is_taken_with_its_unit():
    table = Table.lay("dark_heresy")

    Visitor(table.player).open("add-to-stash", table.party).save(name="Crate", weight="3,5kg")

    assert table.party.stash.get().weight == Decimal("3.5")


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("weight", "-1"),
        ("weight", "9" * 30),
        ("weight", "NaN"),
        ("fault_chance", "101%"),
        ("quantity", "2"),
        ("power_left", "4"),
        ("charges_left", "9" * 30),
        ("profile.damage", "2d0"),
        ("profile.damage", "99999d6"),
        ("name", "\0"),
        ("other_traits", "\0"),
        ("modifiers", "+10 Luck"),
    ],
)
def test_an_impossible_figure_is_marked_beside_its_field(table, plasma, field, typed):
    with nothing_changes():
        answer = Visitor(table.gm).open("edit-item", plasma).submit({field: typed})

    assert (answer.status, set(answer.errors), answer.values[field]) == (400, {field}, [typed])


def test_an_item_that_was_deleted_stays_deleted_when_a_stale_tab_saves_it(table, plasma):
    stale = Visitor(table.player).open("edit-item", plasma)
    Visitor(table.gm).press("discard", plasma)

    with nothing_changes():
        assert stale.submit(name="Old Faithful").status == 404


def test_part_of_a_stack_is_given_but_never_to_another_campaign(table, kael, mira):
    grenades, stranger = table.item(kael, catalogue="frag-grenade", quantity=3), Table.lay().character()
    form = Visitor(table.player).open("give", grenades)

    with nothing_changes():
        assert set(form.submit(to=stranger.id).errors) == {"to"}
        assert set(form.submit(to=mira.id, quantity="4").errors) == {"quantity"}
    form.save(to=mira.id, quantity="2")

    assert (reloaded(grenades).quantity, mira.items.get().quantity) == (1, 2)


def test_a_pouch_goes_in_a_pack_but_the_pack_not_in_the_pouch(table, kael):
    pack, pouch = (table.item(kael, name, kind="container") for name in ("Pack", "Pouch"))
    player = Visitor(table.player)

    player.press("stow", pouch, container=pack.id)
    with nothing_changes():
        assert set(player.press("stow", pack, container=pouch.id).errors) == {"container"}

    assert reloaded(pouch).container == pack


def test_the_only_grenade_cannot_be_thrown_twice(table, kael):
    grenade, player = table.item(kael, catalogue="frag-grenade"), Visitor(table.player)

    assert player.press("spend", grenade, amount=1).status == 200
    with nothing_changes():
        assert player.press("spend", grenade, amount=1).status == 409


@pytest.mark.parametrize("amount", ["", "-", "-4", "9" * 30, "\0"])
@pytest.mark.parametrize("route", ["count", "spend"])
def test_an_impossible_amount_is_marked_even_for_a_gm_who_overrides(table, kael, route, amount):
    grenades = table.item(kael, catalogue="frag-grenade", quantity=3)

    with nothing_changes():
        assert set(Visitor(table.gm).press(route, grenades, amount=amount, override=1).errors) == {"amount"}
