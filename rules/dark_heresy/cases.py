"""Which containers are shut, and what can be hidden in one."""

from collections.abc import Iterator

from rules.combat.scene import Scene
from rules.gear import Gear, Kind
from rules.sheet import Sheet

LATCHED, CONCEALS = "latched", "conceals"
OPEN_CASES = "open_cases"


def is_open(scene: Scene, sheet: Sheet, case: Gear) -> bool:
    return case.id in scene.recall(sheet, OPEN_CASES, ())


def shut_in(scene: Scene, sheet: Sheet, item: Gear) -> Gear | None:
    """The case that must be opened to get at it. Out of a fight there is always time for that."""
    shut = (
        each for each in _around(sheet, item) if LATCHED in each.traits and not is_open(scene, sheet, each)
    )
    return next(shut, None) if scene.running else None


def shut_objection(scene: Scene, sheet: Sheet, item: Gear) -> str:
    case = shut_in(scene, sheet, item)
    return f"{item.name} is shut inside {case.name}, which takes a Half action to open." if case else ""


def hidden_in(sheet: Sheet, weapon: Gear) -> Gear | None:
    """The box in which it passes for something harmless."""
    size = weapon.profile.get("class")
    small = size == "pistol" or ("compact" in weapon.traits and size != "heavy")
    boxes = (each for each in _around(sheet, weapon) if CONCEALS in each.traits and each.usable)
    return next(boxes, None) if weapon.kind == Kind.WEAPON and small else None


def _around(sheet: Sheet, item: Gear) -> Iterator[Gear]:
    if container := sheet.item(item.container or ""):
        yield container
        yield from _around(sheet, container)
