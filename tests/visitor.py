"""Someone at the pages with no browser: they read the text, and send a form back as a browser would."""

from contextlib import contextmanager
from html.parser import HTMLParser

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign.models import Entry
from rules.systems import systems
from tests.scenes import everything

GAMES = list(systems())


class Visitor:
    def __init__(self, user):
        self.client = Client()
        self.client.force_login(user, "django.contrib.auth.backends.ModelBackend")

    def go(self, url):
        """A whole page, after any redirects."""
        return Screen(self, self.client.get(url, follow=True))

    def visit(self, name, *rows):
        return self.go(address(name, *rows))

    def open(self, name, *rows):
        """A dialog."""
        return Screen(self, self.client.get(address(name, *rows), headers={"HX-Request": "true"}))

    def press(self, name, /, *rows, **values):
        return self.post(address(name, *rows), values)

    def post(self, url, values):
        return Screen(self, self.client.post(url, values, headers={"HX-Request": "true"}))


def address(name, *rows):
    return reverse(name, args=[getattr(row, "id", row) for row in rows])


def queries(visitors, urls):
    counts = []
    for visitor in visitors:
        for url in urls:
            with CaptureQueriesContext(connection) as captured:
                assert visitor.client.get(url).status_code == 200
            counts.append(len(captured))
    return counts


@contextmanager
def nothing_changes():
    before = everything(), Entry.objects.count()
    yield
    assert (everything(), Entry.objects.count()) == before


class Screen(HTMLParser):
    """`values` is what its form would send, and `errors` has the message beside each field."""

    def __init__(self, visitor, response):
        super().__init__()
        self.visitor, self.response, self.status = visitor, response, response.status_code
        self.html = response.content.decode()
        self.values, self.errors, self.links, self._words = {}, {}, {}, []
        self._reading = None
        self.feed(self.html)
        self.text = " ".join("".join(self._words).split())

    @property
    def path(self):
        return self.response.request["PATH_INFO"]

    def submit(self, typed=(), /, **more):
        """Give `[]` to untick a box."""
        return self.visitor.post(self.path, self.values | dict(typed) | more)

    def save(self, typed=(), /, **more):
        answer = self.submit(typed, **more)
        assert answer.status == 200, answer.errors or answer.text
        return answer

    def onward(self):
        return self.visitor.go(self.response["HX-Redirect"])

    def follow(self, words):
        return self.visitor.go(self.links[words])

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "input" and name and "disabled" not in attrs:
            tick = attrs.get("type") in ("checkbox", "radio")
            sent = self.values.setdefault(name, [])
            if not tick or "checked" in attrs:
                sent.append(attrs.get("value", "on" if tick else ""))
        elif tag in ("select", "textarea"):
            self._reading, self.values[name] = (tag, name), []
        elif tag == "option" and self._reading:
            sent = self.values[self._reading[1]]
            if "selected" in attrs or not sent:
                sent[:] = [attrs["value"]]
        elif tag == "ul" and "errorlist" in attrs.get("class", ""):
            self._reading = tag, attrs.get("id", "").removeprefix("id_").removesuffix("_error")
        elif tag == "a":
            self._reading = tag, attrs["href"]

    def handle_endtag(self, tag):
        if self._reading and self._reading[0] == tag:
            self._reading = None

    def handle_data(self, data):
        self._words.append(data)
        match self._reading:
            case "textarea", name:
                self.values[name] = ["\r\n".join(data.removeprefix("\n").splitlines())]
            case "ul", name:
                self.errors[name] = self.errors.get(name, "") + data
            case "a", href:
                self.links[data.strip()] = href
