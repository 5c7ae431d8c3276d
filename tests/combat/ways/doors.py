"""A fight that is reached by its pages as well as by the API. Each way in says whether it went through."""

import json

from tests.campaign.api.client import ROOT
from tests.combat.skirmish import Skirmish
from tests.visitor import Visitor, address


class Doors(Skirmish):
    def __init__(self, system):
        super().__init__(system)
        self.system = system
        self.kael = self.enlist("Kael")
        # Why the last try was refused.
        self.reason = ""

    def begin(self):
        self.start(Kael=100, Vex=10)

    def next_round(self):
        self.turns(2)

    def by_page(self, name, *rows, who="player", **values):
        screen = Visitor(getattr(self.table, who)).press(name, *rows, **values)
        return self._went_through(screen.status, screen.text)

    def by_api(self, path, method="post", who="player", **body):
        response = getattr(getattr(self, who).client, method)(ROOT + path, body)
        return self._went_through(
            response.status_code, response.json().get("detail") if response.content else ""
        )

    def action_by_page(self, name, dice=(), **inputs):
        calls = {"call": " ".join(map(str, dice))} if dice else {}
        url = address("action", self.kael, name)
        screen = Visitor(self.table.player).post(url, {"preset": json.dumps(inputs), "send": "1", **calls})
        return self._went_through(screen.status, screen.text)

    def action_by_api(self, name, dice=(), **inputs):
        return self.by_api(f"{self.sheet('Kael')}actions/{name}/", dice=list(dice), **inputs)

    def declare(self, *steps):
        """In Inquisitor, with every one of them earned. Kael's Speed is 4."""
        self.act(self.player, "Kael", "declare", actions=list(steps), dice=[6] * 4)

    def _went_through(self, status, words):
        assert status < 300 or status == 409, words
        self.reason = words if status == 409 else ""
        return status < 300
