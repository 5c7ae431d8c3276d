import pytest

from campaign.pages.dice import POOL_COUNTS
from combat.api.actions import RunInput
from rules.combat.play import USING, WITHOUT
from rules.systems import systems

FORM_FIELDS = {"call", "roll", "key", "send", "shown", "preset", "preview", "typing", "keeping", "considered"}


@pytest.mark.parametrize("system", systems().values())
def test_no_input_takes_a_name_that_the_form_or_the_api_already_uses(system):
    inputs = {field.key for action in system.fighting.actions.values() for field in action.inputs}

    assert not inputs & {*FORM_FIELDS, *POOL_COUNTS, *RunInput().fields, USING, WITHOUT}


@pytest.mark.parametrize("system", systems().values())
def test_no_two_actions_share_a_name(system):
    names = [action.name for action in system.fighting.declared]

    assert sorted(names) == sorted(set(names))
