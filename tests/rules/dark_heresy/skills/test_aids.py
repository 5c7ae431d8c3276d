from dataclasses import replace

import pytest

from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.skills.kit import bought, kael, target_of
from tests.rules.fights import said


@pytest.mark.parametrize(
    ("first", "second", "awareness"),
    [({}, {}, 63), ({"charges_left": 0}, {}, 63), ({"charges_left": 0}, {"power_left": 0}, 43)],
)
def test_two_auspexes_count_once_on_the_sheet_and_on_the_test(first, second, awareness):
    fight = kael(
        bought("auspex", **first), replace(bought("auspex", **second), id="spare"), per=43, awareness=0
    )

    assert DARK_HERESY.value(fight["Kael"], "awareness") == target_of(fight, "awareness") == awareness


def test_a_spare_auspex_stands_in_for_one_that_is_shut_in_a_case():
    shut = bought("auspex", container="briefcase")
    fight = kael(bought("briefcase"), shut, replace(bought("auspex"), id="spare"), per=43, awareness=0)

    assert target_of(fight.start_as_listed(), "awareness") == 63


@pytest.mark.parametrize(("difficulty", "spent"), [("elementary", 1), ("trivial", 0)])
def test_fate_is_kept_when_the_modifiers_are_already_at_their_limit(difficulty, spent):
    fight = kael(fate=2)

    play = fight.act("Kael", "test", 90, stat="s", difficulty=difficulty, using=["a fate point"])

    assert (play.result["success"], fight["Kael"].taken("fate")) == (True, spent)
    assert ("the fate point is kept" in said(play)) == (not spent)
