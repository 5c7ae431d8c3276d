"""Additions to the duel, for qualities. Kael's plain standard attack needs 40 + 10 = 50."""

from rules.dark_heresy import DarkHeresy
from rules.dark_heresy.attacks.evasion import ways
from rules.dark_heresy.strike import Strike
from tests.rules.builders import acolyte, talents
from tests.rules.dark_heresy.attacks.duel import Duel, gun
from tests.rules.odds import Moment
from tests.rules.previews import preview

STRICT = DarkHeresy({"talents_required": True, "bracing_required": True})


def gifted(names, *gear, **details):
    """`names` are Kael's talents, with semicolons between."""
    return Duel(*gear, talents=talents(*filter(None, names.split("; "))), **details)


def ork(*gear, gifts=(), **stats):
    return acolyte(*gear, name="Ork", talents=talents(*gifts), **stats)


def aimed(fight, takes="half"):
    fight.act("Kael", "aim", takes=takes)
    if takes == "full":
        fight.next_round()
    return fight


def pistol(*traits, **profile):
    return gun(*traits, **{"name": "pistol", "class": "pistol"} | profile)


def heavy(*traits):
    return gun(*traits, **{"class": "heavy"})


def odds(fight, **inputs):
    """In per cent."""
    play, _ = preview(fight, "Kael", "attack", **{"target": "Ork"} | inputs)
    return {label: 100 * chance for label, chance in play.chances.items()}


def ways_to_evade(fight):
    prompt = next(each for each in fight.prompts if each.action == "evade")
    return list(ways(fight.scene, Strike.unpacked(prompt.carried["strike"])))


def needed(fight, action, **inputs):
    """The number that whoever is prompted has to roll."""
    prompt = next(each for each in fight.prompts if each.action == action)
    play, _ = Moment(fight, prompt.character, action, **inputs).run()
    return int(play.working.split(" (modifiers")[0].split()[-1])
