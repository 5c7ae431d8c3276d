"""An Inquisitor character's stats, and what follows from them."""

from decimal import Decimal
from math import ceil

from rules.fields import Fields, Whole, labelled
from rules.load import Load, LoadStatus, carried, weigh
from rules.numbers import divide
from rules.sheet import Sheet
from rules.system import CHARACTERISTICS, Track, TrackKind

ORDINARY = 50
CARRIED_OVER_STRENGTH = 50
POINTS_PER_SPEED = 25
INJURY, LOST_WILLPOWER = "injury", "lost_willpower"
PRONE, STUNNED, OUT_OF_ACTION = "prone", "stunned", "out of action"

STATS = Fields(
    *(
        Whole(key, label, ORDINARY, short=short, group=CHARACTERISTICS)
        for key, short, label in (
            ("ws", "WS", "Weapon Skill"),
            ("bs", "BS", "Ballistic Skill"),
            ("s", "S", "Strength"),
            ("t", "T", "Toughness"),
            ("i", "I", "Initiative"),
            ("wp", "Wp", "Willpower"),
            ("sg", "Sg", "Sagacity"),
            ("nv", "Nv", "Nerve"),
            ("ld", "Ld", "Leadership"),
        )
    )
)
DERIVED = {
    "speed": "Speed",
    "base_injury": "Base injury value",
    "system_shock": "System shock",
    "consciousness": "Consciousness",
}
LOCATIONS = labelled("head", "chest", "abdomen", "groin", "right_arm", "left_arm", "right_leg", "left_leg")
INJURY_LEVELS = ("light", "heavy", "serious", "acute", "crippled")
TRACKS = (
    Track(INJURY, "Injury total"),
    Track(LOST_WILLPOWER, "Lost Willpower", capped=True),
    *(
        Track(key, label, TrackKind.LOCATION, capped=True, levels=INJURY_LEVELS)
        for key, label in LOCATIONS.items()
    ),
)


def value(sheet: Sheet, stat: str) -> int:
    lost = sheet.taken(LOST_WILLPOWER) if stat == "wp" else 0
    return max(0, sheet.modified(stat, sheet.stats[stat]) - lost)


def speed_for(initiative: int) -> int:
    return divide(initiative, 20) + 1


def speed(sheet: Sheet) -> int:
    burden = load(sheet)
    unhindered = sheet.modified("speed", speed_for(value(sheet, "i")))
    return max(1, unhindered - _speed_lost(burden.carried, _load_limit(sheet)))


def base_injury(sheet: Sheet) -> int:
    return max(1, sheet.modified("base_injury", divide(value(sheet, "t"), 10)))


def system_shock(sheet: Sheet) -> int:
    return sheet.modified("system_shock", divide(value(sheet, "t"), 5))


def consciousness(sheet: Sheet) -> int:
    return sheet.modified("consciousness", divide(value(sheet, "t"), 2))


def load(sheet: Sheet) -> Load:
    lines = weigh(sheet.gear)
    points, limit = carried(lines), _load_limit(sheet)
    by_rule = f"Strength {value(sheet, 's')} + {CARRIED_OVER_STRENGTH}"
    basis = by_rule if sheet.load_limit is None else "set by the GM"
    if lost := _speed_lost(points, limit):
        return Load(lines, points, limit, LoadStatus.ENCUMBERED, basis, f"−{lost} Speed, down to Speed 1")
    return Load(lines, points, limit, LoadStatus.OK, basis)


def _load_limit(sheet: Sheet) -> Decimal:
    if sheet.load_limit is not None:
        return sheet.load_limit
    return Decimal(value(sheet, "s") + CARRIED_OVER_STRENGTH)


def _speed_lost(points: Decimal, limit: Decimal) -> int:
    return max(0, ceil((points - limit) / POINTS_PER_SPEED))
