import pytest

from tests.cast import Table, reloaded
from tests.visitor import Visitor, nothing_changes


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("game", "track"), [("inquisitor", "injury"), ("dark_heresy", "wounds"), ("wrath_glory", "wounds")]
)
def test_damage_from_two_devices_adds_up(game, track):
    table = Table.lay(game)
    kael = table.character(players=[table.player])
    laptop, phone = (Visitor(user).open("damage", kael, track) for user in (table.gm, table.player))

    laptop.save(amount=3, sign=1)
    phone.save(amount=2, sign=1)

    assert reloaded(kael).health[track] == 5


def test_a_huge_amount_of_damage_is_marked(table, kael):
    with nothing_changes():
        assert set(Visitor(table.gm).press("damage", kael, "injury", amount="9" * 30).errors) == {"amount"}


def test_a_copy_opens_at_its_own_sheet_with_the_same_gear(table, kael, plasma):
    sheet = Visitor(table.gm).press("copy-character", kael).onward()

    assert sheet.path != kael.get_absolute_url()
    assert "Plasma pistol" in sheet.text
