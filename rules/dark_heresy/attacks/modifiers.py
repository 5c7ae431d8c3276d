"""What the state of the fight adds to an attack, so that nobody has to be asked."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.combat.figures import defences, is_kept, terms_on
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.attacks.aiming import aim_for
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.attacks.ranges import BANDS, POINT_BLANK
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.checks import FATE_BONUS, Reroll, prepared
from rules.dark_heresy.core.fire import ON_FIRE
from rules.dark_heresy.core.holds import held_by
from rules.dark_heresy.core.pairs import are_engaged, engaged_with
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.costs import DEFENSIVE_STANCE, PINNED
from rules.dark_heresy.movement.going import RUNNING
from rules.dark_heresy.rolls import DegreeTest
from rules.dark_heresy.stats import AVERAGE_SIZE, rating
from rules.dark_heresy.strike import Strike
from rules.modifiers import Term, total
from rules.qualities.situation import Situation
from rules.sheet import Sheet

OBLIVIOUS = ("unaware", "helpless", "unconscious")
BLIND = Term("blind", -40)
INDIRECT, TARGET_SELECTION = "indirect", "target_selection"


def to_hit(
    play: Play, situation: Situation, strike: Strike, terms: Iterable[Term], offers: Iterable[Term]
) -> DegreeTest:
    """As the runner left it. `terms` and `offers` are those of this way of attacking."""
    own, offered = terms_on(situation, "hit")
    terms = (*terms_for(play.scene, strike), *terms, *own, defences(play, situation, "to_be_hit"))
    # A reroll adds nothing to the test, which would therefore give it no box.
    kept = [each for each in terms if not isinstance(each, Reroll) or is_kept(play, situation, each.label)]
    test = prepared(play, "ws" if is_melee(strike.weapon) else "bs", *kept, offers=(*offers, *offered))
    return _with_targeter(play, test) if situation.has("targeter") and not is_melee(strike.weapon) else test


def terms_for(scene: Scene, strike: Strike) -> Iterator[Term]:
    attacker, target = scene.sheets[strike.attacker], scene.sheets[strike.target]
    situation, melee = situation_of(scene, strike), is_melee(strike.weapon)
    yield MODES[strike.mode].term(strike.weapon)
    yield aim_for(scene, strike)
    if strike.blind and not situation.is_on(INDIRECT):
        yield BLIND
    if strike.dark:
        yield Term("darkness", -20 if melee else -30)
    if melee:
        yield from _for_numbers(scene, situation, target)
        yield from _in_melee(scene, attacker, target)
    else:
        yield from _at_range(scene, situation, target, strike.band)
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


def _with_targeter(play: Play, test: DegreeTest) -> DegreeTest:
    """It comes last, since it answers the sum of the rest. Fate's +10 is on top."""
    net = total(term for term in test.terms if term != FATE_BONUS)
    if net >= 0:
        return test
    kept = play.prepare(replace(test, terms=(Term("Targeter", min(10, -net)),))).terms
    return test.adjusted((), kept)


def _for_numbers(scene: Scene, situation: Situation, target: Sheet) -> Iterator[Term]:
    odds = min(3, _outnumbering(scene, situation.bearer, target))
    if odds > 1 and not situation.lexicon.of_sheet(target).has("combat_master"):
        yield Term(f"outnumbering {odds} to 1", 10 * (odds - 1))
        yield Term("Double Team", 10 * situation.has("double_team"))


def _in_melee(scene: Scene, attacker: Sheet, target: Sheet) -> Iterator[Term]:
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


def _at_range(scene: Scene, situation: Situation, target: Sheet, band: str) -> Iterator[Term]:
    attacker = situation.bearer
    engaged = are_engaged(scene, attacker, target)
    yield BANDS["normal" if engaged else band]
    hampered = target.has_condition("stunned", ON_FIRE, *OBLIVIOUS)
    if in_the_melee(scene, attacker, target) and not hampered:
        yield Term("into melee", -20)
        yield Term("Target Selection", 20 * situation.has(TARGET_SELECTION))
    yield Term("pinned", -20 * attacker.has_condition(PINNED))
    yield Term(
        "target is prone", -10 * (target.has_condition("prone") and not engaged and band != POINT_BLANK)
    )
    yield Term("target is running", -20 * target.has_condition(RUNNING))
