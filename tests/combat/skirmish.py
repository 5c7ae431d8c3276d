"""An encounter run over the API, with everyone called by name."""

from functools import cached_property

from tests.campaign.api.client import Api, each
from tests.cast import Table


class Skirmish:
    """Kael is the player's and Mira the companion's. Anyone else is a rival, and Vex is the rival's."""

    def __init__(self, system="dark_heresy"):
        self.table = Table.lay(system)
        self.gm = Api(self.table.gm)
        self.campaign = f"campaigns/{self.table.campaign.id}/"
        self.ids = {}
        self.url = self.prepare("Ambush")

    @cached_property
    def player(self):
        return Api(self.table.player)

    @cached_property
    def companion(self):
        return Api(self.table.companion)

    @cached_property
    def rival(self):
        return Api(self.table.rival)

    def prepare(self, name):
        return f"encounters/{self.gm.create(f'{self.campaign}encounters/', name=name)['id']}/"

    def enlist(self, name, **values):
        table = self.table
        players = {"Kael": [table.player], "Mira": [table.companion], "Vex": [table.rival]}.get(name, [])
        values.setdefault("side", table.party if name in ("Kael", "Mira") else table.rivals)
        self.ids[name] = table.character(name, players=players, **values).id
        return self.ids[name]

    def add(self, name, initiative=None, **values):
        character = self.ids.get(name) or self.enlist(name, **values)
        return self.gm.create(f"{self.url}combatants/", character=character, initiative=initiative)

    def start(self, **initiatives):
        for name, initiative in initiatives.items():
            self.add(name, initiative)
        return self.gm.post(f"{self.url}start/")

    def next_turn(self, api=None, expect=200, **body):
        return (api or self.gm).post(f"{self.url}next-turn/", expect, **body)

    def turns(self, count):
        """The round and the name of whoever acts, for each of the next turns."""
        return [self.next_turn() and self.turn() for _ in range(count)]

    def seen(self, api=None):
        return (api or self.gm).get(self.url)

    def turn(self, api=None):
        seen = self.seen(api)
        names = {combatant["character"]: combatant["name"] for combatant in seen["combatants"]}
        return seen["round"], seen["active"] and names[seen["active"]]

    def order(self, api=None):
        return each("name", self.seen(api)["combatants"])

    def combatant(self, name):
        return next(row for row in self.seen()["combatants"] if row["name"] == name)

    def place(self, name):
        return f"combatants/{self.combatant(name)['id']}/"

    def sheet(self, name):
        return f"characters/{self.ids.get(name) or self.combatant(name)['character']}/"

    def hide(self, name, hidden=True):
        self.gm.patch(self.sheet(name), hidden=hidden)

    def give(self, who, /, **values):
        return self.gm.create(f"{self.sheet(who)}items/", **values)["id"]

    def item(self, item_id):
        return self.gm.get(f"items/{item_id}/")

    def afflict(self, who, name, **duration):
        self.gm.create(f"{self.sheet(who)}conditions/", name=name, **duration)

    def conditions(self, name):
        """With the turns that each has left."""
        return {row["name"]: row["turns"] for row in self.gm.list(f"{self.sheet(name)}conditions/")}

    def act(self, api, who, action, /, expect=200, **inputs):
        return api.post(f"{self.sheet(who)}actions/{action}/", expect, **inputs)

    def prompts(self, api=None):
        return (api or self.gm).list(f"{self.campaign}prompts/")

    def log(self, api=None):
        return (api or self.gm).list(f"{self.campaign}log/")

    def undo(self, entry=None, api=None, expect=200):
        return (api or self.gm).post(f"log/{(entry or self.log()[0])['id']}/undo/", expect)

    def games(self):
        return self.gm.list(f"{self.campaign}games/")

    def end_game(self):
        """Returns the game, in maintenance."""
        self.gm.post(f"games/{self.games()[0]['id']}/end/")
        return self.games()[0]

    def close_game(self):
        self.gm.post(f"games/{self.end_game()['id']}/close/", override=True)
