from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, resolve

from tests.quartermaster.access import GM, LOGIN, OK, Route
from tests.quartermaster.routes import ROUTES
from tests.quartermaster.world import filled, rolled_back


def outcome(world, role, route, ids):
    with rolled_back(), CaptureQueriesContext(connection) as queries:
        response = world.send(role, route, ids)
    status = response.status_code
    to_login = status == 401 if route.is_api else response.get("Location", "").startswith("/login/?next=")
    if status < 400 and not to_login:
        return OK
    if writes := [each["sql"] for each in queries if each["sql"].startswith(("INSERT", "UPDATE", "DELETE"))]:
        return f"{status}, after {writes}"
    return LOGIN if to_login else status


def patterns(resolver, prefix=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from patterns(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern), each.callback


def listed(world):
    """The table's lines for each URL pattern, by method."""
    lines = defaultdict(dict)
    for route in ROUTES:
        lines[resolve(urlsplit(filled(route.path, world.ids)).path).route][route.method] = route
    return lines


@pytest.mark.parametrize("route", ROUTES, ids=str)
@pytest.mark.sweep
def test_those_with_the_right_get_through_and_the_rest_change_nothing(world, route):
    expected = route.access._asdict()

    with world.moved_on(route.when) as ids:
        assert {role: outcome(world, role, route, ids) for role in expected} == expected


def test_every_url_pattern_is_in_the_table(world):
    assert set(listed(world)) == set(dict(patterns(get_resolver())))


def test_every_method_of_the_api_is_in_the_table(world):
    lines = listed(world)
    offered = {
        (pattern, method)
        for pattern, view in patterns(get_resolver())
        if hasattr(view, "cls")
        for method in view.cls().allowed_methods
        if method not in ("HEAD", "OPTIONS")
    }

    assert offered
    assert {(pattern, method) for pattern, method in offered if method not in lines[pattern]} == set()


def test_a_page_takes_no_method_that_the_table_leaves_out(world):
    left_out = [
        Route(method, route.path, GM)
        for lines in listed(world).values()
        for route in list(lines.values())[:1]
        for method in {"GET", "POST"} - set(lines)
        if not route.is_api
    ]

    assert {str(each) for each in left_out if outcome(world, "gm", each, {}) != 405} == set()
