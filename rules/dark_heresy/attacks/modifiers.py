"""What the state of the fight adds to an attack, so that nobody has to be asked."""

from collections.abc import Iterator

from rules.combat.scene import Scene
from rules.dark_heresy.attacks.aiming import aim_term
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.attacks.ranges import BANDS, POINT_BLANK
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.fire import ON_FIRE
from rules.dark_heresy.core.holds import held_by
from rules.dark_heresy.core.pairs import are_engaged, engaged_with
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.costs import DEFENSIVE_STANCE, PINNED
from rules.dark_heresy.movement.going import RUNNING
from rules.dark_heresy.stats import AVERAGE_SIZE, rating
from rules.dark_heresy.strike import Strike
from rules.modifiers import Term
from rules.sheet import Sheet

OBLIVIOUS = ("unaware", "helpless", "unconscious")
BLIND = Term("blind", -40)


def terms_for(scene: Scene, strike: Strike) -> Iterator[Term]:
    attacker, target = scene.sheets[strike.attacker], scene.sheets[strike.target]
    yield MODES[strike.mode].term(strike.weapon)
    yield aim_term(scene, attacker)
    if strike.blind:
        yield BLIND
    if is_melee(strike.weapon):
        yield from _in_melee(scene, attacker, target)
    else:
        yield from _at_range(scene, attacker, target, strike.band)
    yield Term("target’s size", 10 * (rating(target, "size") - AVERAGE_SIZE))
    yield Term("target is stunned", 20 * target.has_condition("stunned"))
    yield Term("target is unaware", 30 * target.has_condition(*OBLIVIOUS))
    for hook in hooks(scene).terms:
        yield from hook(scene, strike)


def in_the_melee(scene: Scene, attacker: Sheet, target: Sheet) -> list[Sheet]:
    """Whoever is fighting the target, as seen by a shooter who is not."""
    if are_engaged(scene, attacker, target):
        return []
    return [each for each in engaged_with(scene, target) if not each.hidden]


def _in_melee(scene: Scene, attacker: Sheet, target: Sheet) -> Iterator[Term]:
    odds = min(3, _outnumbering(scene, attacker, target))
    yield Term(f"outnumbering {odds} to 1", 10 * max(0, odds - 1))
    controller = held_by(scene, target)
    yield Term("target is held", 20 * (controller is not None and controller.id != attacker.id))
    yield Term("prone", -10 * attacker.has_condition("prone"))
    yield Term("target is prone", 10 * target.has_condition("prone"))
    yield Term("target is running", 20 * target.has_condition(RUNNING))
    yield Term("target’s defensive stance", -20 * target.has_condition(DEFENSIVE_STANCE))


def _outnumbering(scene: Scene, attacker: Sheet, target: Sheet) -> int:
    def seen_with(sheet: Sheet, side: str) -> dict[str, Sheet]:
        return {each.id: each for each in engaged_with(scene, sheet) if each.side == side and not each.hidden}

    friends = seen_with(target, attacker.side) | {attacker.id: attacker}
    foes = {target.id}.union(*(seen_with(friend, target.side) for friend in friends.values()))
    return len(friends) // len(foes)


def _at_range(scene: Scene, attacker: Sheet, target: Sheet, band: str) -> Iterator[Term]:
    engaged = are_engaged(scene, attacker, target)
    yield BANDS["short" if engaged else band]
    hampered = target.has_condition("stunned", ON_FIRE, *OBLIVIOUS)
    yield Term("into melee", -20 * (bool(in_the_melee(scene, attacker, target)) and not hampered))
    yield Term("pinned", -20 * attacker.has_condition(PINNED))
    yield Term(
        "target is prone", -10 * (target.has_condition("prone") and not engaged and band != POINT_BLANK)
    )
    yield Term("target is running", -20 * target.has_condition(RUNNING))
