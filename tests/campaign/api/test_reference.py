from tests.campaign.api.client import Api, each
from tests.cast import Table


def test_a_rule_comes_with_its_setting_as_the_campaign_has_it(db):
    table = Table.lay(skilled_attempts="each_companion")

    rules = {rule["key"]: rule for rule in Api(table.player).list(f"campaigns/{table.campaign.id}/rules/")}

    assert each("chosen", rules["skilled_repairs"]["settings"]) == ["One for each companion"]
    assert each("name", rules["defence"]["actions"]) == ["defend"]
    assert ["96–100", "Head"] in rules["attacks"]["tables"][0]["rows"]


def test_a_search_narrows_the_list(table):
    found = Api(table.player).list(f"campaigns/{table.campaign.id}/rules/?search=IJHAWKES")

    assert each("key", found) == ["equipment_faults"]
