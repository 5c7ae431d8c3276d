import pytest

from rules.inquisitor.resolving import ACTIONS, MISHAPS
from rules.inquisitor.tables import DEEDS, RISKS
from rules.reference import rules_of
from tests.rules.builders import INQUISITOR


def test_the_data_files_and_the_rules_name_each_other():
    assert {deed.resolves for deed in DEEDS.values()} == set(ACTIONS)
    assert {risk.resolves for risk in RISKS.values()} == set(MISHAPS)
    assert {deed.risk for deed in DEEDS.values() if deed.risk} == set(RISKS) - {"marked"}


def test_the_reference_explains_every_action():
    explained = {name for rule in rules_of("inquisitor").values() for name in rule.actions}

    assert explained == {action.name for action in INQUISITOR.fighting.declared}


@pytest.mark.parametrize("slug", INQUISITOR.data("enemies"))
def test_a_ready_enemy_has_every_stat_and_a_catalogue_weapon_in_hand(slug):
    enemy, catalogue = INQUISITOR.data("enemies")[slug], INQUISITOR.data("catalogue")
    gear = [catalogue[each["catalogue"]] | each for each in enemy["items"]]

    assert INQUISITOR.stats.merge({}, enemy["stats"]) == enemy["stats"]
    assert any(each["kind"] == "weapon" and each.get("equipped") for each in gear)
