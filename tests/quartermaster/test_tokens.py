"""Every route in the table, tried by bots and by a GM's read-only token."""

import pytest

from tests.quartermaster.access import ANYONE, LOGIN, NOBODY, OK
from tests.quartermaster.routes import ROUTES
from tests.quartermaster.test_access import outcome
from tests.quartermaster.test_secrecy import aims, seen

GUARDED = [route for route in ROUTES if route.access not in (ANYONE, NOBODY)]
API = [route for route in GUARDED if route.is_api]
WRITES = [route for route in API if route.method != "GET"]
REMARK = "POST /api/v1/campaigns/{campaign}/log/"


@pytest.fixture(scope="module", autouse=True)
def tokens_in_use(lasting_world, django_db_blocker):
    """A token's first use is noted, which would look like a refusal that wrote something."""
    with django_db_blocker.unblock():
        for role in lasting_world.tokens:
            lasting_world.send(role, next(route for route in API if route.path == "/api/v1/me/"))


def allowed(world, role, routes):
    return {str(route) for route in routes if outcome(world, role, route, {}) != 403}


def test_a_bot_can_write_only_a_remark_and_a_read_only_bot_nothing(world):
    assert allowed(world, "bot", WRITES) == {REMARK}
    assert allowed(world, "read-only bot", WRITES) == set()


def test_a_read_only_token_can_post_only_for_odds_and_sees_no_invitation(world):
    invitations = [route for route in API if route.path.endswith("/invitations/")]

    questions = {str(each) for each in WRITES if each.path.endswith(("/odds/", "/qualities/preview/"))}

    assert allowed(world, "read-only gm", WRITES) == questions
    assert allowed(world, "read-only gm", invitations) == set()


def test_no_page_takes_a_token(world):
    assert {outcome(world, "bot", route, {}) for route in GUARDED if not route.is_api} == {LOGIN}


def test_a_bot_reaches_no_other_campaign(world):
    aimed = [route for route in API if "{" in route.path]

    assert {outcome(world, "outside bot", route, {}) for route in aimed} == {403, 404}


@pytest.mark.sweep
@pytest.mark.parametrize("route", API, ids=str)
def test_no_secret_reaches_a_bot(world, route):
    for ids in aims(world, route):
        assert seen(world, "bot", route, ids) == set()
    if route.access.rival != OK:
        assert outcome(world, "bot", route, {}) in (403, 404)
