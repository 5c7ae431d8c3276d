import io
from datetime import date
from decimal import Decimal
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from campaign.undo import undo
from rules.errors import NotAllowed
from tests.cast import Table, reloaded
from tests.equipment.spreadsheets.sheets import problems, send, workbook


def test_a_table_is_read_as_a_player_writes_it(db):
    table = Table.lay("dark_heresy")

    result = send(
        table,
        "Our guns\n\nWT;name;Dam;RoF;Range;Fault %;Power lasts;Cost;Availability;Page\n"
        "3,5kg;Épée Ж;1d10+5 X;S/2/–;90m;15%;3 games;1,800;very rare;12\n",
    ).result

    gun = table.campaign.catalogue.get(name="Épée Ж")
    assert (gun.weight, gun.fault_chance, gun.power_lasts, gun.cost) == (Decimal("3.5"), 15, 3, 1800)
    assert gun.profile == {
        "damage": "1d10+5",
        "damage_type": "explosive",
        "rate_of_fire": "S/2/–",
        "range": 90,
    }
    assert (gun.availability, result["unknown_columns"]) == ("very_rare", ["Page"])


def test_two_columns_replace_our_figures_until_that_is_undone(table):
    knife = table.campaign.catalogue.get(slug="knife")

    entry = send(table, "Name\tFault chance\nKNIFE\t37")

    now = reloaded(knife)
    assert (now.name, now.fault_chance, now.weight, now.source) == (knife.name, 37, knife.weight, "")
    undo(table.actor(), entry)
    assert (reloaded(knife).fault_chance, reloaded(knife).source) == (knife.fault_chance, knife.source)


def test_a_ruled_line_and_a_total_are_not_entries(table):
    result = send(table, "Name,Wt\nLamp,2\n-----\nTotal:,2").result

    assert (result["added"], result["skipped"]) == (1, ["Row 3, a ruled line", "Row 4, a total"])


@pytest.mark.parametrize(
    ("sheet", "queried"), [("Name,Wt\nLIGHTS,\nLamp,2\nKnife,", ["LIGHTS"]), ("Name,Wt\nLamp,\nWick,", [])]
)
def test_a_new_name_alone_among_figures_may_be_a_section_heading(table, sheet, queried):
    rows = send(table, sheet).result["rows"]

    assert [row["name"] for row in rows if "section heading" in " ".join(row["details"])] == queried


def test_a_blank_leaves_a_figure_and_a_dash_clears_it(table):
    send(table, "Name,Wt,Power\nLamp,2,3")
    send(table, "Name,Wt,Power\nlamp,,-")

    lamp = table.campaign.catalogue.get(name="Lamp")
    assert (lamp.weight, lamp.power_lasts) == (2, None)


def test_every_bad_row_is_named_and_nothing_is_written(table):
    found = problems(table, "Name,Wt,Fault %\nGood,1,5\nA,3 lb,0.15\nB,1,101\ngood,1,5\nC,3,5,5\n,1,1")

    assert [each.partition(":")[0] for each in found] == [
        "Row 3, column “Wt”",
        "Row 3, column “Fault %”",
        "Row 4, column “Fault %”",
        "Row 5, column “Name”",
        "Row 6",
        "Row 7, column “Name”",
    ]
    assert "15%" in found[1]


def test_a_percent_formatted_cell_is_read_as_it_shows(table):
    send(table, workbook(["Name", "Fault"], ["A", 0.15], ["B", 15], B2="0%", B3='0"%"'))

    assert [each.fault_chance for each in table.campaign.catalogue.filter(name__in="AB")] == [15, 15]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(["Name", "Wt"], ["A", date(2025, 5, 3)]), "a date"),
        (workbook(["Name", "Wt"], ["A", "=1+1"]), "no saved result"),
        (workbook(["Name"], ["A"])[:-40], "cannot be read"),
        ("Name\nÉpée".encode("cp1252"), "CSV UTF-8"),
        ('Name,Wt\n"A,1\nB,2', "quotation mark"),
        ("Name,Wt,Weight\nA,1,2", "the same as “Wt”"),
        ("Name,Dam\nA,101d6", "100 dice"),
        ("Name\n" + "A\n" * 20_001, "20,000 rows"),
        (b"x" * 10_000_001, "10 MB"),
    ],
    ids=range(9),
)
def test_what_cannot_be_trusted_is_refused_with_its_cause(table, content, cause):
    assert cause in problems(table, content)[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_kind_of_unicode_that_a_spreadsheet_saves_reads_the_same(table, encoding):
    send(table, "Name\tWt\r\nÉpée Ω\t3,5\r\n".encode(encoding))

    assert table.campaign.catalogue.get(name="Épée Ω").weight == Decimal("3.5")


def test_a_workbook_is_measured_before_it_is_unzipped(table):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(50_000_001))

    assert "50 MB" in problems(table, out.getvalue())[0]


def boxes(depth):
    rows = (f"Stash,Box {n},container,{f'Box {n - 1}' if n else ''}\n" for n in range(depth, -1, -1))
    return "Holder,Name,Kind,In\n" + "".join(rows)


def test_containers_go_ten_deep_and_never_in_a_circle(table):
    assert "10 deep" in problems(table, boxes(11), "items")[0]
    assert send(table, boxes(10), "items").result["added"] == 11
    assert "inside itself" in problems(table, "Holder,Name,In\nStash,Box 0,Box 3", "items")[0]


def test_an_overfull_container_needs_the_gms_word(table):
    sheet = "Holder,Name,Kind,Capacity,Wt,In\nStash,Tin,container,1,,\nStash,Brick,,,2,Tin"

    with pytest.raises(NotAllowed):
        send(table, sheet, "items")
    assert send(table, sheet, "items", override=True).result["added"] == 2


def test_an_item_copies_the_entry_of_its_name_once(table):
    kael = table.character()
    send(table, "Name,Wt,Power\nLamp,2,3")

    for _ in range(2):
        send(table, "Owner,Item\nkael,lamp\nkael,lamp", "items")

    assert [(item.name, item.weight, item.power_left) for item in kael.items.all()] == [("Lamp", 2, 3)] * 2


def test_a_name_that_two_share_is_not_guessed_at(table):
    table.character("Cultist"), table.character("Cultist")

    assert "Namesake" in problems(table, "Name,WS\nCultist,40", "characters")[0]
    assert "Cultist #1" in problems(table, "Holder,Name\nCultist,Knife", "items")[0]
