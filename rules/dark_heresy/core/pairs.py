"""Who is engaged with whom. An engagement is a pair, either adjacent or at reach."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace

from rules.audience import EVERYONE, GM_ONLY
from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Remember
from rules.sheet import Sheet

ENGAGEMENTS = "engagements"


@dataclass(frozen=True)
class Pair:
    engager: str
    other: str
    reach: bool = False
    # One has attacked the other, or declared it again, since the engager's last turn ended.
    kept_up: bool = True

    def joins(self, *sheets: Sheet) -> bool:
        return all(sheet.id in (self.engager, self.other) for sheet in sheets)


def pair_of(scene: Scene, a: Sheet, b: Sheet) -> Pair | None:
    return next((pair for pair in _pairs(scene) if pair.joins(a, b)), None) if a.id != b.id else None


def engaged_with(scene: Scene, sheet: Sheet) -> list[Sheet]:
    """Oldest first. Nobody is engaged with the dead or the unconscious."""
    own = (pair for pair in _pairs(scene) if pair.joins(sheet))
    others = (scene.sheets.get(pair.other if pair.engager == sheet.id else pair.engager) for pair in own)
    return [other for other in others if other and _standing(scene, other) and _standing(scene, sheet)]


def seen_opponents(play: Play) -> list[Sheet]:
    """Those engaged with the actor whom the runner can see. Buttons and refusals must go by these alone."""
    return list(filter(play.sees, engaged_with(play.scene, play.actor)))


def are_engaged(scene: Scene, a: Sheet, b: Sheet) -> bool:
    return any(other.id == b.id for other in engaged_with(scene, a))


def at_reach(scene: Scene, a: Sheet, b: Sheet) -> bool:
    pair = pair_of(scene, a, b)
    return bool(pair and pair.reach) and are_engaged(scene, a, b)


def are_adjacent(scene: Scene, a: Sheet, b: Sheet) -> bool:
    return are_engaged(scene, a, b) and not at_reach(scene, a, b)


def engage(play: Play, a: Sheet, b: Sheet, *, reach: bool = False) -> None:
    """`a` engages `b`. Two who are adjacent stay so, whatever the length of their weapons."""
    if not play.scene.running or a.id == b.id:
        return
    before = pair_of(play.scene, a, b)
    if not before:
        _keep(play, [*_pairs(play.scene), Pair(a.id, b.id, reach)])
        _tell(play, f"{a} engages {b}{' at reach' if reach else ''}.", a, b)
        return
    _swap(play, before, replace(before, reach=before.reach and reach, kept_up=True))
    if before.reach and not reach:
        _tell(play, f"{a} closes with {b}.", a, b)


def hold_off(play: Play, a: Sheet, b: Sheet) -> None:
    """`a` engages `b` at reach, though the move that `b` entered would have ended next to them."""
    _keep(
        play, [*(pair for pair in _pairs(play.scene) if not pair.joins(a, b)), Pair(a.id, b.id, reach=True)]
    )
    _tell(play, f"{a} stops {b} at reach.", a, b)


def keep_up(play: Play, a: Sheet, b: Sheet) -> None:
    """An attack that starts no engagement, such as a pistol shot, still keeps one at reach going."""
    if pair := pair_of(play.scene, a, b):
        _swap(play, pair, replace(pair, kept_up=True))


def part(play: Play, a: Sheet, b: Sheet) -> None:
    if pair := pair_of(play.scene, a, b):
        _keep(play, (each for each in _pairs(play.scene) if each != pair))
        _tell(play, f"{a} and {b} are no longer engaged.", a, b)


def part_from_all(play: Play, sheet: Sheet) -> None:
    for other in engaged_with(play.scene, sheet):
        part(play, sheet, other)


def drop_the_fallen(play: Play, sheet: Sheet) -> None:
    """Someone who comes round is not back in a melee that has moved on."""
    fallen = [each for each in play.scene.sheets.values() if not _standing(play.scene, each)]
    _keep(play, (pair for pair in _pairs(play.scene) if not any(map(pair.joins, fallen))))


def lapse(play: Play, sheet: Sheet) -> None:
    """As their turn ends, so does whatever they engaged at reach and nobody has kept up."""
    for pair in _pairs(play.scene):
        if not (pair.reach and pair.engager == sheet.id):
            continue
        if pair.kept_up:
            _swap(play, pair, replace(pair, kept_up=False))
        elif other := play.scene.sheets.get(pair.other):
            part(play, sheet, other)


def forget(play: Play, sheet: Sheet) -> None:
    _keep(play, (pair for pair in _pairs(play.scene) if not pair.joins(sheet)))


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    """A pair with someone hidden shows only on that character's own row, which only the GM has."""
    shown = [other for other in engaged_with(scene, sheet) if sheet.hidden or not other.hidden]
    names = [f"{other} (at reach)" if at_reach(scene, sheet, other) else str(other) for other in shown]
    if names:
        yield Readout(f"Engaged with {', '.join(names)}", public=True, tone="warn")


def _standing(scene: Scene, sheet: Sheet) -> bool:
    return not (scene.system.fighting.is_out(sheet) or sheet.has_condition("unconscious"))


def _pairs(scene: Scene) -> list[Pair]:
    return [Pair(**each) for each in scene.recall(None, ENGAGEMENTS, ())]


def _swap(play: Play, old: Pair, new: Pair) -> None:
    _keep(play, (new if pair == old else pair for pair in _pairs(play.scene)))


def _keep(play: Play, pairs: Iterable[Pair]) -> None:
    kept = [asdict(pair) for pair in pairs] or None
    if kept != play.scene.recall(None, ENGAGEMENTS):
        play.do(Remember(None, ENGAGEMENTS, kept))


def _tell(play: Play, news: str, a: Sheet, b: Sheet) -> None:
    play.say(news, GM_ONLY if a.hidden or b.hidden else EVERYONE, rule="engagement")
