"""The people and weapons that these tests fight with."""

from rules.conditions import Condition
from rules.gear import Kind
from tests.rules.builders import WRATH_GLORY, hero, item
from tests.rules.fights import Fight, foe
from tests.rules.previews import preview

# Two dice, as an ordinary human rolls, against Defence 2.
HIT, MISS = (4, 4), (2, 2)


def weapon(name, *traits, hindrances=(), quantity=1, charges=None, **profile):
    details = {"hindrances": hindrances, "quantity": quantity, "charges": charges}
    return item(name, Kind.WEAPON, traits=traits, profile=profile, equipped=True, **details)


def gun(*traits, **details):
    return weapon("gun", "ranged", "uses_ammo", *traits, **{"damage": 5} | details)


def knife(**details):
    return weapon("knife", "melee", "simple", **{"damage": 2} | details)


def chainsword(traits=(), **details):
    return weapon("chainsword", "melee", *traits, **{"damage": 5} | details)


def thug(*gear, name="Thug", hidden=False, **details):
    """Defence 2, Resilience 3, 4 Wounds, and no Determination, unless told otherwise."""
    return foe(hero(*gear, name=name, **{"initiative": 3, "determination": 0} | details), hidden=hidden)


def brute(*gear, **details):
    """A thug who can take any amount, so that their Wounds are the damage less 3."""
    return thug(*gear, **{"wounds": 99, "shock": 99} | details)


def suffering(*names):
    return tuple(map(Condition, names))


def standoff(*sheets, players=2):
    """With no encounter on. There is a thug if no enemy is given."""
    enemies = () if any(sheet.side for sheet in sheets) else (thug(),)
    return Fight(WRATH_GLORY, *sheets, *enemies, players=players)


def skirmish(*sheets, players=2):
    return standoff(*sheets, players=players).start()


def attack(fight, *dice, by="Vex", **inputs):
    return fight.act(by, "attack", *dice, **{"target": "Thug"} | inputs)


def aimed(fight, **inputs):
    """The size of the pool, and the DN."""
    play, need = preview(fight, "Vex", "attack", target="Thug", **inputs)
    against = play.working.partition("against DN ")[2]
    return need.count, int(against.split()[-1])


def boxes(play):
    """Each tick box on the form, and whether it is ticked."""
    return {label: box.applied for label, box in play.considerations.items()}


def pools(fight):
    return {pool.key: pool.value for pool in WRATH_GLORY.fighting.pools(fight.scene)}


def asked(fight):
    return [prompt.action for prompt in fight.prompts]
