import re

import pytest
import segno

from campaign.addresses import LAN_URL
from campaign.services.talents import add_talent
from campaign.templatetags.qr import qr_code
from equipment.services.faults import run_fault_test
from tests.campaign.api.client import Api
from tests.cast import Table
from tests.quartermaster.pages.test_query_counts import muster
from tests.scenes import play
from tests.visitor import GAMES, Visitor, address, queries

pytestmark = pytest.mark.django_db


@pytest.fixture
def kael(table):
    return table.character("Kael", players=[table.player], stats={"sg": 60}, gm_notes="A traitor")


@pytest.fixture
def game(table, kael):
    """Kael, a hidden companion and a rival have each used something that is named for them."""
    spy, vex = table.character("Spy", hidden=True), table.character("Vex", side=table.rivals)
    game = play(table, *(table.item(each, f"{each}gun", power_lasts=3) for each in (kael, spy, vex)))
    type(game).objects.update(gm_notes="A traitor")
    return game


def secrets_in(text):
    return set(re.findall("Kaelgun|Spy|Vexgun|traitor", text))


def test_a_4_kg_gun_and_3_packs_print_as_5_2_kg():
    table = Table.lay("dark_heresy")
    adept = table.character()
    table.item(adept, "Gun", weight="4")
    table.item(adept, "Pack", weight="0.4", quantity=3)

    assert "Carrying 5.2 kg" in Visitor(table.gm).visit("print-card", adept).text


def test_a_card_crosses_off_what_is_gone_and_says_what_is_broken(table, kael):
    gun = table.item(kael, "Gun", fault_chance=25, power_lasts=3, charges=6, charges_left=2)
    add_talent(table.actor(), kael, {"name": "Hardy", "modifiers": "+10 Toughness"})
    play(table, gun)
    run_fault_test(table.actor(rolls=[7]), gun)

    card = Visitor(table.player).visit("print-card", kael)

    assert "Gun faulty 25% fault used: yes" in card.text
    assert "Hardy +10 Toughness" in card.text
    assert "Power: 1 of 3 crossed off" in card.html
    # Four charges, a game's power, and the used box.
    assert card.html.count("box crossed") == 4 + 1 + 1


def test_the_qr_code_leads_a_phone_to_the_sheet(table, kael, monkeypatch, settings):
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    monkeypatch.setenv(LAN_URL, "http://quartermaster.test:8000")

    card = Visitor(table.gm).client.get(address("print-card", kael), headers={"Host": "127.0.0.1"})

    assert qr_code(f"http://quartermaster.test:8000/characters/{kael.id}/") in card.content.decode()


def test_cards_are_for_the_sheets_that_one_may_read_and_never_carry_gm_notes(table, game):
    def cards(user, name, row):
        return secrets_in(Visitor(user).visit(name, row).html)

    assert cards(table.gm, "print-cards", table.campaign) == {"Kaelgun", "Vexgun"}
    assert cards(table.gm, "print-side", table.rivals) == {"Vexgun"}
    assert cards(table.player, "print-cards", table.campaign) == {"Kaelgun"}
    assert cards(table.rival, "print-cards", table.campaign) == {"Vexgun"}


def test_the_worksheet_follows_the_wizard_and_gives_each_repairers_number(table, kael):
    table.character("Mira", stats={"sg": 70}, maintenance_skill="skilled")
    table.item(kael, catalogue="plasma-pistol")

    text = Visitor(table.player).visit("print-worksheet", table.campaign).text

    steps = "1 Circ.*2 Casualties.*3 What was used.*4 Fault tests.*5 Power.*6 Repairs.*7 Recovery.*8 Report"
    assert re.search(steps, text)
    assert "Kael’s Plasma pistol 25% to 2" in text
    # Unskilled, Kael takes the fault chance off his Sagacity.
    assert "To repair KaelMira Kael’s Plasma pistol ≤ 35 ≤ 70" in text
    assert "with a roll of 96 or more botches it" in text


def test_a_pool_is_given_with_its_dn():
    table = Table.lay("wrath_glory")
    table.item(table.character(), "Gun", fault_chance=25)

    text = Visitor(table.gm).visit("print-worksheet", table.campaign).text

    assert re.search(r"Kael’s Gun \dd6 DN 5", text)
    assert "with a 1 on the Wrath die botches it" in text


@pytest.mark.parametrize("medium", ["print-worksheet", "print-report", "copy-report", "api"])
def test_what_a_gm_shares_is_the_partys_view_unless_they_choose_another(table, game, medium):
    def shared(user, view=""):
        if medium == "api":
            return secrets_in(Api(user).get(f"games/{game.id}/report/?view={view}")["markdown"])
        row = table.campaign if medium == "print-worksheet" else game
        return secrets_in(Visitor(user).go(f"{address(medium, row)}?view={view}").html)

    assert shared(table.gm) == shared(table.player) == shared(table.player, "mine") == {"Kaelgun"}
    assert shared(table.gm, table.rivals.id) == shared(table.rival) == {"Vexgun"}
    assert shared(table.gm, "mine") == {"Kaelgun", "Spy", "Vexgun"}


def test_common_knowledge_has_nobodys_gear(table, game):
    screen = Visitor(table.gm).go(f"{address('copy-report', game)}?view=public")

    assert "Played by Kael, Vex." in screen.text
    assert secrets_in(screen.html) == set()


@pytest.mark.parametrize("game", GAMES)
def test_printing_takes_as_many_queries_for_15_characters_as_for_3(game):
    table = Table.lay(game)
    kael = table.character(players=[table.player])
    add_talent(table.actor(), kael, {"name": "Hardy"})
    played = play(table, table.item(kael, catalogue="plasma-gun"))
    visitors = [Visitor(table.gm), Visitor(table.player)]
    urls = [
        address("print-cards", table.campaign),
        address("print-side", table.party),
        address("print-worksheet", table.campaign) + "?view=mine",
        address("print-report", played),
        address("copy-report", played),
    ]

    muster(kael, 2, [table.party, table.rivals])
    few = queries(visitors, urls)
    muster(kael, 12, [table.party, table.rivals])

    assert queries(visitors, urls) == few


@pytest.mark.parametrize("route", ["print-side", "print-cards"])
def test_hidden_characters_get_cards_only_in_the_gms_own_view(table, game, route):
    cards = Visitor(table.gm).visit(route, table.party if route == "print-side" else table.campaign)

    assert "Kaelgun" in cards.text
    assert "Spy" not in cards.html
    assert "Spygun" in cards.visitor.go(cards.path + cards.links["GM only"]).text
    assert "Spy" not in Visitor(table.player).go(cards.path + cards.links["GM only"]).html


def test_a_card_does_not_print_a_limit_as_if_it_were_the_injury_total(table):
    kael = table.character(stats={"t": 62})

    assert "Injury total, out of 31" in Visitor(table.gm).visit("print-card", kael).text


def test_a_qr_code_is_drawn_square_for_square_inside_a_margin_of_four():
    url = "http://quartermaster.test/characters/abc/"
    rows = segno.make_qr(url, mask=2).matrix

    drawing = qr_code(url)

    runs = [map(int, each) for each in re.findall(r"M(\d+) (\d+)\.5h(\d+)", drawing)]
    dark = {(left + step - 4, y - 4) for left, y, length in runs for step in range(length)}
    assert dark == {(x, y) for y, row in enumerate(rows) for x, square in enumerate(row) if square}
    # 41 bytes need version 3, which is 29 squares wide.
    assert 'viewBox="0 0 37 37"' in drawing
