"""The tables that the reference prints, by the key of their rule."""

from collections.abc import Iterator

from rules.dark_heresy.advances import PRICES, SECOND_APTITUDE
from rules.dark_heresy.attacks import locations
from rules.dark_heresy.attacks.modes import MODES, Mode
from rules.dark_heresy.attacks.ranges import BANDS
from rules.dark_heresy.cover.choosing import MATERIALS
from rules.dark_heresy.load import CARRY, limits_at
from rules.dark_heresy.market import SCARCITY
from rules.dark_heresy.movement.terrain import TERRAINS, Terrain
from rules.dark_heresy.profile import AVAILABILITY
from rules.dark_heresy.psychic.warp import PSYKERS
from rules.dark_heresy.skills.stat_tests import DIFFICULTIES
from rules.dark_heresy.stats import LOCATIONS, SKILL_CHARACTERISTICS, STATS
from rules.dark_heresy.strike import SPRAY
from rules.numbers import count, plain, signed
from rules.tables import bands, table


def _skills() -> Iterator[tuple[str, str]]:
    for stat in STATS:
        if skills := [STATS[skill].label for skill, on in SKILL_CHARACTERISTICS.items() if on == stat.key]:
            yield stat.label, ", ".join(skills)


def _mode(key: str, mode: Mode) -> tuple[str, ...]:
    name = " or ".join(dict.fromkeys(filter(None, (mode.ranged, mode.melee))))
    further = count(mode.degrees_a_hit, "degree") if mode.degrees_a_hit else ""
    to_hit = "no roll" if key == SPRAY else signed(mode.modifier)
    return name, "Full" if mode.full_action else "Half", to_hit, further


def _terrain(terrain: Terrain) -> tuple[str, ...]:
    skills = " or ".join(STATS[skill].label for skill in terrain.skills)
    difficulty = "at the GM’s difficulty" if terrain.gm_sets_difficulty else signed(terrain.modifier)
    slowed = "half speed with no test; a fall, and prone, on a failure" if terrain.stairs else "half speed"
    return terrain.name, f"{skills} {difficulty}", slowed if terrain.slows else "no way past"


def _limits() -> Iterator[tuple[str, ...]]:
    for might in range(len(CARRY)):
        label = f"{might} or more" if might == len(CARRY) - 1 else str(might)
        yield label, *map(plain, limits_at(might))


def _prices() -> Iterator[tuple[str, ...]]:
    names = {
        "characteristic": "A characteristic’s five advances",
        "skill": "A skill at +0 to +30",
        "talent": "A talent of tier 1 to 3",
    }
    for sort, name in names.items():
        yield name, *(", ".join(map(str, prices)) for prices in reversed(PRICES[sort]))


def _second_aptitudes() -> Iterator[tuple[str, str]]:
    for aptitude in dict.fromkeys(SECOND_APTITUDE.values()):
        yield (
            aptitude,
            ", ".join(STATS[stat].label for stat, its in SECOND_APTITUDE.items() if its == aptitude),
        )


TABLES = {
    "prices": [
        table("Prices", ("Advance", "Both aptitudes", "One", "Neither"), _prices()),
        table("Besides its characteristic’s own", ("Aptitude", "Counts for"), _second_aptitudes()),
    ],
    "characteristics": [table("Skills", ("Characteristic", "Its skills"), _skills())],
    "difficulty": [
        table(
            "Difficulties",
            ("Difficulty", "Modifier"),
            ((key.replace("_", " "), signed(amount)) for key, amount in DIFFICULTIES.items()),
        )
    ],
    "attacks": [
        table(
            "Ways to attack",
            ("Attack", "Action", "To hit", "Further hits take"),
            dict.fromkeys(map(_mode, MODES, MODES.values())),
        )
    ],
    "attack_modifiers": [
        table(
            "Range bands", ("Range", "To hit"), ((each.label, signed(each.amount)) for each in BANDS.values())
        )
    ],
    "hit_locations": [
        table(
            "The first hit",
            ("Swapped roll", "Location"),
            ((rolls, LOCATIONS[key]) for rolls, key in bands(locations.TABLE)),
        ),
        table(
            "Further hits",
            ("First", "Then, with the last repeating"),
            ((first, ", ".join(rest)) for first, rest in locations.FURTHER_HITS.items()),
        ),
    ],
    "moving": [
        table(
            "Terrain",
            ("Terrain", "Test", "Without a pass"),
            (_terrain(each) for each in TERRAINS.values() if each.skills),
        )
    ],
    "cover": [
        table(
            "Materials",
            ("Material", "Armour", "Usually"),
            ((each["name"], each["armour"], each["weight"]) for each in MATERIALS.values()),
        )
    ],
    "phenomena": [
        table(
            "What is added to the roll",
            ("Psyker", "Most levels pushed", "For each level", "With no push"),
            (
                (kind, each.most_push, signed(each.per_level), signed(each.unpushed))
                for kind, each in PSYKERS.items()
            ),
        )
    ],
    "carrying": [table("Limits, in kilograms", ("Sum of bonuses", "Carry", "Lift", "Push"), _limits())],
    "requisition": [
        table(
            "Availability",
            ("Availability", "Influence test"),
            (
                (label, signed(SCARCITY[key]) if key in SCARCITY else "none needed")
                for key, label in AVAILABILITY.options.items()
            ),
        )
    ],
}
