"""Campaigns left in the middle of an attack or of the wizard, with what each step made of them.

They are played over the API, which every later release still speaks.
"""

from collections.abc import Callable
from typing import Any

from rest_framework.test import APIClient

from campaign.models import User

Data = dict[str, Any]
GEAR = ("state", "quantity", "used", "charges_left", "power_left", "hindrances")


class Evening:
    """One campaign, as its GM and its player reach it. The player has Kael, and the GM has Vex."""

    def __init__(self, people: dict[str, User], campaign: str) -> None:
        self.people, self.path = people, f"campaigns/{campaign}/"
        self.steps: list[Data] = []

    @classmethod
    def found(cls, people: dict[str, User], name: str, system: str) -> "Evening":
        evening = cls(people, _send(people["gm"], "campaigns/", {"name": name, "system": system})["id"])
        _send(people["player"], f"invitations/{evening.add('invitations')['code']}/accept/", {})
        return evening

    def get(self, path: str) -> Any:
        return _send(self.people["gm"], path)

    def listed(self, kind: str) -> list[Data]:
        return list(self.get(f"{self.path}{kind}/")["results"])

    def id_of(self, kind: str, name: str) -> str:
        return str(next(each["id"] for each in self.listed(kind) if each["name"] == name))

    def add(self, kind: str, /, **values: Any) -> Any:
        return _send(self.people["gm"], f"{self.path}{kind}/", values)

    def enlist(self, name: str, stats: Data, *gear: Data) -> None:
        if name == "Kael":
            made = self.add("characters", name=name, stats=stats, players=[self.people["player"].username])
        else:
            made = self.add("characters", name=name, stats=stats, side=self.add("sides", name="Cult")["id"])
        for item in gear:
            _send(self.people["gm"], f"characters/{made['id']}/items/", item | {"equipped": True})

    def do(self, who: str, path: str, /, **body: Any) -> Data:
        """A step that can be undone."""
        before = self.state()
        entry: Data = _send(self.people[who], path, body)
        self.steps.append({"entry": entry["id"], "by": who, "summary": entry["summary"], "before": before})
        return entry

    def fight(self, *order: str) -> None:
        encounter = f"encounters/{self.add('encounters', name='Ambush')['id']}/"
        for place, name in enumerate(order):
            joining = {"character": self.id_of("characters", name), "initiative": 50 - place}
            _send(self.people["gm"], f"{encounter}combatants/", joining)
        self.do("gm", f"{encounter}start/")

    def act(self, name: str, action: str, /, **inputs: Any) -> Data:
        who = "player" if name == "Kael" else "gm"
        return self.do(who, f"characters/{self.id_of('characters', name)}/actions/{action}/", **inputs)

    def answer(self, who: str, action: str, /, **inputs: Any) -> Data:
        [prompt] = (each for each in self.listed("prompts") if each["action"] == action)
        return self.do(who, f"prompts/{prompt['id']}/answer/", **inputs)

    def tend(self, who: str, item: str, verb: str, /, **inputs: Any) -> Data:
        return self.do(who, f"items/{self.id_of('items', item)}/{verb}/", **inputs)

    def state(self) -> Data:
        """What is stored, and nothing that is worked out from it."""
        sheets = [self.get(f"characters/{each['id']}/") for each in self.listed("characters")]
        return {
            "damage": {each["name"]: each["damage"] for each in sheets},
            "gear": {each["name"]: {key: each[key] for key in GEAR} for each in self.listed("items")},
            "prompts": sorted(each["action"] for each in self.listed("prompts")),
            "games": [each["status"] for each in self.listed("games")],
            "rounds": [each["round"] for each in self.listed("encounters")],
        }


def _send(user: User, path: str, body: Data | None = None) -> Any:
    client = APIClient(HTTP_HOST="localhost")
    client.force_authenticate(user)
    address = f"/api/v1/{path}"
    response = client.get(address) if body is None else client.post(address, body, format="json")
    assert response.status_code < 300, (path, response.content)
    return response.json()


def _gun(name: str, **profile: Any) -> Data:
    loaded = {"traits": ["ranged", "uses_ammo"], "charges": 6, "fault_chance": 20}
    return {"name": name, "kind": "weapon", "profile": profile, **loaded}


def a_blow_to_parry(evening: Evening) -> None:
    sword = {"name": "Sword", "kind": "weapon", "traits": ["melee"], "profile": {"damage": "d10"}}
    evening.enlist("Kael", {"i": 20, "ws": 60}, sword)
    evening.enlist("Vex", {"ws": 40, "t": 50})
    evening.fight("Kael", "Vex")
    strike = {"name": "strike", "weapon": evening.id_of("items", "Sword")}
    evening.act("Kael", "declare", actions=[strike, strike], dice=[4, 4])
    evening.act("Kael", "perform", target=evening.id_of("characters", "Vex"), dice=[10, 90, 7])


def a_shot_at_a_force_field(evening: Evening) -> None:
    evening.enlist("Kael", {"t": 50}, {"name": "Field", "kind": "force_field", "profile": {"field": "d6"}})
    evening.enlist("Vex", {"i": 20, "bs": 60}, _gun("Gun", damage="d10"))
    evening.fight("Vex", "Kael")
    evening.act("Kael", "test", stat="nv", dice=[30])
    evening.act(
        "Vex", "declare", actions=[{"name": "shoot", "weapon": evening.id_of("items", "Gun")}], dice=[4, 4]
    )
    evening.act("Vex", "perform", target=evening.id_of("characters", "Kael"), dice=[10, 90, 9])


def _kael_shoots(evening: Evening, stats: Data, gun: Data, dice: list[int]) -> None:
    evening.enlist("Kael", stats, gun)
    evening.enlist("Vex", {})
    evening.fight("Kael", "Vex")
    aimed = {"weapon": evening.id_of("items", "Gun"), "target": evening.id_of("characters", "Vex")}
    evening.act("Kael", "attack", **aimed, dice=dice)


def sixes_to_shift(evening: Evening) -> None:
    _kael_shoots(evening, {"agility": 3}, _gun("Gun", damage=4), [4, 4, 6])


def a_hit_held_up_by_a_complication(evening: Evening) -> None:
    _kael_shoots(evening, {"agility": 3}, _gun("Gun", damage=5), [1, 4, 4])


def a_shot_to_evade(evening: Evening) -> None:
    _kael_shoots(evening, {"bs": 40}, _gun("Gun", damage="1d10+2", **{"class": "pistol"}), [25])


def damage_to_roll(evening: Evening) -> None:
    a_shot_to_evade(evening)
    evening.answer("gm", "evade", how="dodge", dice=[90])


def half_way_through_the_wizard(evening: Evening) -> None:
    """The pistol has broken down and been tried once, the rifle has held, and the rest await their tests."""
    tools = {"name": "Tools", "kind": "tool", "traits": ["toolkit"]}
    evening.enlist(
        "Kael", {"sg": 60}, _gun("Pistol") | {"power_lasts": 3}, _gun("Rifle"), _gun("Carbine"), tools
    )
    evening.enlist("Vex", {"sg": 60}, _gun("Stubber"))
    game = evening.add("games", roster=[each["id"] for each in evening.listed("characters")])
    for gun in ("Pistol", "Rifle", "Carbine"):
        evening.tend("player", gun, "use")
    evening.tend("gm", "Stubber", "use")
    evening.do("gm", f"games/{game['id']}/end/")
    evening.tend("gm", "Rifle", "fault-test", dice=[21])
    evening.tend("player", "Pistol", "fault-test", dice=[20])
    evening.tend("player", "Pistol", "repair", by=evening.id_of("characters", "Kael"), dice=[60])


SCENES: dict[Callable[[Evening], None], str] = {
    a_blow_to_parry: "inquisitor",
    a_shot_at_a_force_field: "inquisitor",
    sixes_to_shift: "wrath_glory",
    a_hit_held_up_by_a_complication: "wrath_glory",
    a_shot_to_evade: "dark_heresy",
    damage_to_roll: "dark_heresy",
    half_way_through_the_wizard: "inquisitor",
}


def play_scenes() -> Data:
    """Nobody has a password."""
    people = {
        "gm": User.objects.create_user("Morgan", is_admin=True),
        "player": User.objects.create_user("Robin"),
    }
    scenes = {}
    for scene, system in SCENES.items():
        evening = Evening.found(people, scene.__name__.replace("_", " ").capitalize(), system)
        scene(evening)
        campaign = evening.get(evening.path)["id"]
        scenes[scene.__name__] = {"campaign": campaign, "steps": evening.steps, "state": evening.state()}
    return {"people": {role: user.username for role, user in people.items()}, "scenes": scenes}
