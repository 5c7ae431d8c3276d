"""Dark Heresy's turn order and actions."""

from rules.combat.fighting import Fighting
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.rolls import stat_test
from rules.dark_heresy.stat_tests import test
from rules.dark_heresy.stats import bonus, characteristic
from rules.modifiers import Term
from rules.percentile import PercentileTest
from rules.sheet import Sheet


class DarkHeresyFighting(Fighting):
    declared = (test,)
    helpless_when = ("stunned", "helpless", "unconscious")

    def plain_test(self, play: Play, stat: str, difficulty: int | None) -> PercentileTest:
        return stat_test(play.actor, stat, [Term("difficulty", difficulty or 0)])

    def roll_initiative(self, play: Play, sheet: Sheet) -> int:
        roll, agility = play.die(10, f"Initiative for {sheet}", sheet), bonus(sheet, "ag")
        play.say(f"{sheet}: initiative {roll} + Agility bonus {agility} = {roll + agility}", sheet.audience)
        return roll + agility

    def rank(self, scene: Scene, sheet: Sheet) -> tuple[int, ...]:
        return scene.initiative.get(sheet.id, 0), characteristic(sheet, "ag")
