from tests.visitor import Visitor


def test_gear_in_nested_containers_is_all_shown_and_all_counted(table):
    kael = table.character()
    pack = table.item(kael, "Pack", kind="container", weight="1")
    pouch = table.item(kael, "Pouch", kind="container", weight="0.5", container=pack)
    for name in ("Icon", "Seal"):
        table.item(kael, name, weight="0.5", container=pouch)

    text = Visitor(table.gm).visit("sheet", kael).text

    assert "Pack 1 1 Pouch 0.5 0.5 Icon 0.5 0.5 Seal 0.5 0.5" in text
    assert "2.5 / 100" in text


def test_a_companion_reads_the_sheet_but_is_offered_no_buttons_that_change_it(table):
    kael = table.character(players=[table.player])
    table.item(kael, catalogue="boltgun")

    sheet = Visitor(table.companion).visit("sheet", kael)

    assert "Boltgun" in sheet.text
    assert "hx-post" not in sheet.html
    assert "hx-post" in Visitor(table.player).visit("sheet", kael).html


def test_one_tap_uses_a_grenade_but_never_uses_up_a_keepsake(table):
    kael = table.character()
    table.item(kael, catalogue="frag-grenade")
    table.item(kael, "Ledger")
    table.game()

    html = Visitor(table.gm).visit("sheet", kael).html

    assert "Use Frag grenade" in html
    assert "Use Ledger" not in html
