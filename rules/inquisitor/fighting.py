"""Inquisitor's turn order and actions."""

from rules.combat.fighting import Fighting
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.inquisitor.rolls import stat_test
from rules.inquisitor.stat_tests import test
from rules.inquisitor.stats import speed, value
from rules.modifiers import Term
from rules.percentile import PercentileTest
from rules.sheet import Sheet


class InquisitorFighting(Fighting):
    declared = (test,)
    out_when = ("out of action",)
    reorders_each_round = True

    def plain_test(self, play: Play, stat: str, difficulty: int | None) -> PercentileTest:
        return stat_test(play.actor, stat, play.system.settings, [Term("modifier", difficulty or 0)])

    def rank(self, scene: Scene, sheet: Sheet) -> tuple[int, ...]:
        if sheet.id in scene.initiative:
            return (scene.initiative[sheet.id],)
        return value(sheet, "i"), speed(sheet)
