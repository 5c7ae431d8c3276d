"""What standing up, running, aiming and bracing leave someone able to do."""

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Lasts, Remember
from rules.gear import Gear
from rules.sheet import Sheet

# A character's: whether they stood up in this turn, or did what that rules out; and their braced weapon.
_STOOD, _COMMITTED, _BRACED = "stood_up", "committed", "braced"


def unsteady(play: Play) -> str:
    """Why the actor cannot run, charge, aim or brace; empty if they can."""
    stood = play.scene.running and play.scene.recall(play.actor, _STOOD)
    return f"{play.actor} has just stood up, and can only make a plain move." if stood else ""


def cannot_stand(play: Play) -> str:
    late = play.scene.running and play.scene.recall(play.actor, _COMMITTED)
    return (
        f"{play.actor} has run, charged, aimed or braced in this turn, and cannot stand too." if late else ""
    )


def cannot_run(play: Play) -> str:
    actor = play.actor
    if play.system.lexicon.of_sheet(actor).has("cumbersome"):
        return f"{actor} cannot run in Cumbersome armour."
    return f"{actor} is prone, and can only crawl." if actor.has_condition("prone") else unsteady(play)


def stand(play: Play) -> None:
    _note(play, _STOOD)
    shift_ground(play)


def commit(play: Play) -> None:
    """The actor runs, charges, aims or braces."""
    _note(play, _COMMITTED)


def brace(play: Play, weapon: Gear) -> None:
    if play.scene.running:
        play.do(Remember(play.actor.id, _BRACED, weapon.id))


def shift_ground(play: Play) -> None:
    if play.scene.recall(play.actor, _BRACED):
        play.do(Remember(play.actor.id, _BRACED, None))


def braced_weapon(scene: Scene, sheet: Sheet) -> Gear | None:
    weapon = sheet.item(scene.recall(sheet, _BRACED, ""))
    return weapon if weapon and weapon.carried else None


def is_braced(play: Play, weapon: Gear) -> bool:
    return weapon.carried and play.scene.recall(play.actor, _BRACED) == weapon.id


def _note(play: Play, key: str) -> None:
    if play.scene.running:
        play.do(Remember(play.actor.id, key, True, Lasts.TURN))
