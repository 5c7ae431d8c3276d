"""Tries every action in one of the demo's fights, and answers whatever prompts come of it."""

from functools import cache

from campaign.journal import Actor, app_dice
from campaign.models import GameStatus, Member, Token, User
from campaign.services.characters import edit_character
from campaign.viewer import Viewer
from combat.models import Encounter
from combat.services.encounters import start_encounter
from equipment.services.games import close_game
from quartermaster.demo import load_demo
from rules.gear import Hindrance
from tests.campaign.api.client import ROOT, Api
from tests.cast import PASSWORD
from tests.quartermaster.api.fuzzing import CASES
from tests.quartermaster.world import rolled_back

# One answer can raise another prompt, and that another.
LONGEST_CHAIN = 4
TURNS = 2 * CASES
FACES = [1, 1, 2, 5, 6, 6, 10, 96, 100, "00"]


def demo_campaigns():
    gm, _ = (User.objects.create_user(name, PASSWORD) for name in ("gm", "player"))
    return {campaign.system: campaign for campaign in load_demo(gm)}


def options(inputs):
    return {each["key"]: list(each["options"]) for each in inputs if each.get("options")}


class Fight:
    """The player plays whoever is acting."""

    def __init__(self, campaign, fuzzer):
        self.fuzzer, self.campaign = fuzzer, campaign
        self.gm = campaign.members.get()
        encounter = self._under_way()
        self.acting = encounter.active
        player = Member.objects.create(
            campaign=campaign, user=User.objects.named("player").get(), side=self.acting.side
        )
        edit_character(self._gm(), self.acting, {"players": [player]})
        self.api = Api(self.gm.user)
        self.tokens = {
            "gm": Token.issue(self.gm.user, "Fuzz")[1],
            "player": Token.issue(player.user, "Fuzz")[1],
        }
        self.ids = {"campaign": campaign.id, "kael": self.acting.id, "encounter": encounter.id}
        self.ids |= {"party": self.acting.side_id}
        self.drawn = cache(self._drawn)
        self.played = set()
        self._give_trouble()

    def try_every_action(self):
        """Each by whoever has the most of what it needs. The GM overrides the rules, to get further in."""
        listed = {}
        for combatant in self.api.get(f"encounters/{self.ids['encounter']}/")["combatants"]:
            for action in self.api.list(f"characters/{combatant['character']}/actions/?page_size=500"):
                listed.setdefault(action["name"], []).append((combatant["character"], action))
        for takers in listed.values():
            self._try_action(*max(takers, key=self._fitness))

    def play_on(self):
        """Nothing is rolled back, so that one action can make another possible."""
        encounter = f"encounters/{self.ids['encounter']}/"
        passing, path = self.fuzzer.find("POST", f"{ROOT}{encounter}next-turn/")
        for _ in range(TURNS):
            if acting := self.api.get(encounter)["active"]:
                self._act(acting)
                self._act(acting)
            self.fuzzer.send(passing, self.tokens["gm"], path, body={"override": True})

    def _act(self, character):
        actions = f"characters/{character}/actions/"
        available = [each for each in self.api.list(f"{actions}?page_size=500") if each["available"]]
        untried = [each for each in available if each["name"] not in self.played]
        action = self.fuzzer.random.choice(untried or available)
        self.played.add(action["name"])
        operation, path = self.fuzzer.find("POST", f"{ROOT}{actions}{action['name']}/")
        bodies = self._bodies(action["inputs"], self.drawn(action["name"]))
        body = self.fuzzer.random.choice([each["inputs"] for each in action["suggestions"]] + bodies[:3])
        self._follow(self.fuzzer.send(operation, self.tokens["gm"], path, body=body), LONGEST_CHAIN)

    def _typed_dice(self):
        random = self.fuzzer.random
        return {"dice": random.choices(FACES, k=random.randrange(3)), "roll_rest": random.random() < 0.7}

    def _fitness(self, taker):
        character, action = taker
        return action["available"], len(options(action["inputs"])), character == self.acting.id

    def _try_action(self, character, action):
        address = f"{ROOT}characters/{character}/actions/{action['name']}/"
        operation, path = self.fuzzer.find("POST", address)
        good, *varied = self._bodies(action["inputs"], self.drawn(action["name"]))
        overriding = [("gm", body | {"override": True}) for body in (good, *varied)]
        odds, odds_path = self.fuzzer.find("POST", f"{address}odds/")
        self.fuzzer.send(odds, self.tokens["gm"], odds_path, body=good | {"override": True})
        for role, body in [("player", good | self._typed_dice()), *overriding]:
            with rolled_back():
                self._follow(self.fuzzer.send(operation, self.tokens[role], path, body=body), LONGEST_CHAIN)

    def _bodies(self, inputs, drawn):
        """The first is good, as far as the inputs can tell."""
        real, good = options(inputs), {}
        for each in inputs:
            if each["default"] is None and (each["required"] or each["key"] == "target"):
                keys = real.get(each["key"], [])[:1]
                plain = {"list": each.get("steps", [])[:1], "choices": keys, "integer": each.get("high")}
                good[each["key"]] = plain.get(each["type"], keys[0] if keys else "Something")
        # Made-up faces seldom fit the roll, and would hide everything else.
        rolled = [{key: value for key, value in body.items() if key != "dice"} for body in drawn]
        return [good, *(each for body in rolled for each in self.fuzzer.variations(good, body, real)[:2])]

    def _follow(self, entry, depth):
        for raised in entry["prompts"][:1] if entry and depth else ():
            address = f"{ROOT}prompts/{raised['id']}/"
            reading, path = self.fuzzer.find("GET", address)
            prompt = self.fuzzer.send(reading, self.tokens["gm"], path)
            answering, _ = self.fuzzer.find("POST", f"{address}answer/")
            body = self.fuzzer.random.choice(self._bodies(prompt["inputs"], self.drawn(prompt["action"])))
            self._follow(self.fuzzer.send(answering, self.tokens["gm"], path, body=body), depth - 1)

    def _drawn(self, action):
        return self.fuzzer.bodies(self.campaign.system, action, "action")

    def _give_trouble(self):
        """Many actions put something right, and have nothing to choose from until it is wrong."""
        rules, sheet = Viewer.of(self.gm).rules, f"characters/{self.acting.id}/"
        for hindrance in Hindrance:
            gun = {"kind": "weapon", "traits": ["ranged"], "hindrances": [hindrance], "charges": 6}
            self.api.create(f"{sheet}items/", name=f"Gun, {hindrance}", charges_left=0, **gun)
        self.api.create(f"{sheet}conditions/", name="marked", test_stat=next(iter(rules.testable.options)))
        for power in rules.ready_powers:
            self.api.create(f"{sheet}talents/", power=power)
        if "psy_rating" in rules.stats:
            self.api.patch(sheet, stats={"psy_rating": 3})

    def _gm(self):
        return Actor(Viewer.of(self.gm), app_dice(), override=True)

    def _under_way(self):
        if game := self.campaign.games.filter(status=GameStatus.MAINTENANCE).first():
            close_game(self._gm(), game)
        encounter = Encounter.objects.get(campaign=self.campaign)
        if not encounter.active:
            start_encounter(self._gm(), encounter)
        return Encounter.objects.get(id=encounter.id)
