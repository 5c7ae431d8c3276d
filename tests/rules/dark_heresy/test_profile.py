import pytest

from rules.errors import Invalid
from rules.gear import Kind
from tests.rules.builders import DARK_HERESY, item, worn


def cleaned(**profile):
    return DARK_HERESY.profile.merge({}, profile, "profile")


@pytest.mark.parametrize(("text", "tidy"), [("s/3/-", "S/3/–"), ("S", "S/–/–"), ("– / – / 10", "–/–/10")])
def test_a_rate_of_fire_is_stored_as_a_table_prints_it(text, tidy):
    assert cleaned(rate_of_fire=text) == {"rate_of_fire": tidy}


@pytest.mark.parametrize("text", ["fast", "S/2/3/4", "S/100/-"])
def test_what_is_not_a_rate_of_fire_is_refused(text):
    with pytest.raises(Invalid, match="is not a rate of fire"):
        cleaned(rate_of_fire=text)


def test_a_weapon_is_described_on_one_line():
    profile = cleaned(damage="1D10+6", damage_type="X", penetration=3, range="80m", rate_of_fire="S/3/-")

    assert (
        DARK_HERESY.describe(item("gun", Kind.WEAPON, profile=profile)) == "1d10+6 X · Pen 3 · 80 m · S/3/–"
    )


def test_armour_is_described_by_where_it_covers_and_whether_it_stacks():
    chassis = worn("chassis", 6, ["body", "right_leg", "left_leg"], traits=["stacks"])

    assert DARK_HERESY.describe(chassis) == "armour +6 (body, legs)"
