import re
from pathlib import Path

import pytest

import rules
from rules.reference import rules_of
from rules.systems import systems
from tools import rulings


@pytest.fixture(params=systems())
def system(request):
    return systems()[request.param]()


def entries(system):
    return rules_of() | rules_of(system.key)


def test_no_game_reuses_the_key_of_a_shared_rule(system):
    assert not rules_of().keys() & rules_of(system.key).keys()


def test_every_setting_belongs_to_a_rule(system):
    explained = {key for rule in entries(system).values() for key in rule.settings}

    assert explained == {field.key for field in system.setting_fields}


def test_a_rule_names_only_actions_that_exist(system):
    named = {name for rule in entries(system).values() for name in rule.actions}

    assert named <= system.fighting.actions.keys()


def test_a_line_of_working_names_only_rules_that_exist(system):
    source = "".join(path.read_text() for path in (Path(rules.__file__).parent / system.key).rglob("*.py"))

    assert set(re.findall(r'rule="(\w+)"', source)) <= entries(system).keys()


def test_the_manual_lists_today_s_rulings():
    assert rulings.PAGE.read_text("utf-8") == rulings.page(), "Run `make docs`."
