from tests.cast import Table
from tests.visitor import Visitor, nothing_changes


def test_a_talent_is_suggested_given_its_rating_and_explained(db):
    table = Table.lay("dark_heresy")
    kael, player = table.character(players=[table.player]), Visitor(table.player)

    with nothing_changes():
        typing = player.open("add-talent", kael).submit(preview=1, name="daem")
        assert "Daemonic Automated" in typing.text
        picked = typing.submit(preview=1, add="Daemonic")
        assert "What it will do Daemonic (2) Automated" in picked.submit(preview=1, bracket="2").text
        assert picked.submit(bracket="two").errors == {"name": "Daemonic takes a whole number from 0 to 999."}
    picked.save(bracket="2")
    unknown = player.open("add-talent", kael).save(name="Cook")

    assert [each.name for each in kael.talents.all()] == ["Daemonic (2)", "Cook"]
    assert "shown only as a reminder: Cook." in unknown.text
    assert "Cook Reminder" in player.visit("sheet", kael).text
