"""Guns that sit out a round: one that has to recharge, and one that has overheated."""

from collections.abc import Iterator

from rules.combat.fighting import Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Remember
from rules.gear import Gear
from rules.sheet import Sheet

# By weapon: the round in which it can fire again. The table keeps it, since a gun can change hands.
_READY = "guns_ready"


def sit_out(play: Play, weapon: Gear) -> None:
    scene = play.scene
    if scene.running and not ready_in(scene, weapon):
        play.do(Remember(None, _READY, {**scene.recall(None, _READY, {}), weapon.id: scene.round + 2}))
        play.say(f"{weapon.name} cannot fire again until round {scene.round + 2}.", rule="recharging")


def ready_in(scene: Scene, weapon: Gear) -> int | None:
    """The round that it waits for; None if it can fire now."""
    ready: int = scene.recall(None, _READY, {}).get(weapon.id, 0)
    return ready if scene.running and ready > scene.round else None


def objection(scene: Scene, weapon: Gear) -> str:
    ready = ready_in(scene, weapon)
    return f"{weapon.name} cannot fire again until round {ready}." if ready else ""


def readouts(scene: Scene, sheet: Sheet) -> Iterator[Readout]:
    for weapon in sheet.gear if scene.recall(None, _READY) else ():
        if ready := ready_in(scene, weapon):
            yield Readout(f"{weapon.name}: ready in round {ready}", tone="warn")
