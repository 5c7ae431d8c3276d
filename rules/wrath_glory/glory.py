"""Glory and Ruin: the players' pool and the GM's, which last for a game."""

from rules.audience import GM_ONLY
from rules.combat.fighting import Pool
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Lasts, Remember
from rules.sheet import Sheet

LEAST_GLORY_LIMIT = 6


def glory(scene: Scene) -> Pool:
    return _pool(scene, "glory", start=0, limit=max(LEAST_GLORY_LIMIT, scene.players() + 2))


def ruin(scene: Scene) -> Pool:
    return _pool(scene, "ruin", start=scene.players(), limit=2 * scene.players())


def pool_of(scene: Scene, sheet: Sheet) -> Pool:
    return glory(scene) if sheet.players_side else ruin(scene)


def can_earn(play: Play) -> bool:
    pool = pool_of(play.scene, play.actor)
    return pool.value < pool.limit and not _unseen(play)


def earn(play: Play, source: str) -> None:
    """One point for the actor's side, from "the Wrath die" or "a shifted six"."""
    pool = pool_of(play.scene, play.actor)
    if _unseen(play):
        news = f"No {pool.label} is added for {source}, since the players would see it."
        play.say(news, GM_ONLY, rule="glory_and_ruin")
    elif not can_earn(play):
        play.say(f"{pool.label} is full, so {source} adds none.", rule="glory_and_ruin")
    else:
        play.do(Remember(None, pool.key, pool.value + 1, Lasts.GAME))
        play.announce(f"1 {pool.label} for {source}: now {pool.value + 1}.", rule="glory_and_ruin")


def spend_point(play: Play) -> None:
    pool = pool_of(play.scene, play.actor)
    left = max(0, pool.value - 1)
    play.do(Remember(None, pool.key, left, Lasts.GAME))
    play.announce(f"1 {pool.label} is spent: now {left}.", rule="glory_and_ruin")


def _pool(scene: Scene, key: str, start: int, limit: int) -> Pool:
    return Pool(key, key.title(), min(limit, scene.recall(None, key, start)), limit)


def _unseen(play: Play) -> bool:
    return play.runner.secret or play.actor.hidden
