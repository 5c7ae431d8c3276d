"""Whom an attack's form starts out aimed at."""

from collections.abc import Sequence

from rules.combat.play import Play
from rules.effects import Remember
from rules.sheet import Sheet

_LAST_TARGET = "last_target"


def remember_target(play: Play, target: Sheet) -> None:
    if play.scene.running:
        play.do(Remember(play.actor.id, _LAST_TARGET, target.id))


def likeliest_of(play: Play, enemies: Sequence[Sheet]) -> str | None:
    """Of those who stand in sight: whoever the actor last attacked, or else the only one."""
    standing = [each.id for each in enemies if play.sees(each) and not play.system.fighting.is_out(each)]
    last: str | None = play.scene.recall(play.actor, _LAST_TARGET)
    if last in standing:
        return last
    return standing[0] if len(standing) == 1 else None
