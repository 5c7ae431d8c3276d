"""Wrath & Glory's turn order and actions."""

from rules.combat.fighting import Fighting
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.sheet import Sheet
from rules.wrath_glory.pool import PoolTest, stat_test
from rules.wrath_glory.stat_tests import USUAL_DN, test


class WrathAndGloryFighting(Fighting):
    declared = (test,)
    difficulty_label = "DN"

    def plain_test(self, play: Play, stat: str, difficulty: int | None) -> PoolTest:
        return stat_test(play.actor, stat, difficulty or USUAL_DN)

    def rank(self, scene: Scene, sheet: Sheet) -> tuple[int, ...]:
        return scene.initiative.get(sheet.id, 0), sheet.players_side
