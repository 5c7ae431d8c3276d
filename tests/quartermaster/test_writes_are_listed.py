from django.urls import resolve

from tests.browser.writes import WAYS_IN, WRITES
from tests.quartermaster.routes import ROUTES


def view_of(path):
    """Any name in braces will do for an id, but for the two that a reset link has."""
    return resolve(path.replace("{reset}", "a/b").replace("{", "").replace("}", "").partition("?")[0])


def test_every_page_that_takes_a_post_is_sent_twice_and_sent_late_in_a_browser():
    """The tracker's forms are tested with the fights. Any other needs a row in `tests/browser/writes.py`."""
    posted = [view_of(route.path) for route in ROUTES if route.method == "POST" and not route.is_api]
    outside_the_tracker = {each.route for each in posted if not each.func.__module__.startswith("combat.")}

    assert {view_of(path).route for path in (*WAYS_IN, *(row.path for row in WRITES))} == outside_the_tracker
