import pytest

from rules.dark_heresy import DarkHeresy
from tests.rules.builders import DARK_HERESY, item


@pytest.mark.parametrize(
    ("make", "written", "stands"),
    [
        ("poor", 15, 30),
        ("poor", 60, 100),
        ("common", 25, 25),
        ("good", 25, 17),
        ("good", 5, 3),
        ("best", 25, 8),
    ],
)
def test_make_changes_a_fault_chance_only_with_the_setting(make, written, stands):
    auspex = item("auspex", fault_chance=written, profile={"quality": make})

    assert DarkHeresy({"make_affects_faults": True}).outfit_gear([auspex])[0].fault_chance == stands
    assert DARK_HERESY.outfit_gear([auspex])[0].fault_chance == written
