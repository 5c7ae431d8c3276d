"""Attributes and skills are bought with experience, from the very start."""

from collections.abc import Mapping
from typing import Any

from rules.advancement import Advancement, Method, Quote, Wish
from rules.modifiers import RANK
from rules.sheet import Sheet
from rules.system import CHARACTERISTICS, SKILLS
from rules.wrath_glory.stats import HIGHEST_RANK

# What an attribute has cost in all, by its rating.
ATTRIBUTE_TOTALS = (0, 0, 4, 10, 20, 35, 55, 80, 110, 145, 185, 230, 280)
FOR_EACH_TIER, FOR_EACH_RANK = 100, 40


class WrathAndGloryAdvancement(Advancement):
    priced = True
    methods = {
        Method.BOUGHT: "Attributes above 1, and all skills, are paid for in XP.",
        Method.TYPED: "As they are on a sheet that you already have.",
    }

    def _quote_stat(self, sheet: Sheet, wish: Wish, earlier: int) -> Quote:
        field, new = self.stats[wish.stat], self.level(sheet, wish) + 1
        label = f"{field.label} {new}"
        if field.group == SKILLS:
            return Quote(wish, label, 1, 2 * new, "twice the new rating")
        if new >= len(ATTRIBUTE_TOTALS):
            return Quote(
                wish, label, 1, objection=f"No attribute can be bought above {len(ATTRIBUTE_TOTALS) - 1}."
            )
        total, paid = ATTRIBUTE_TOTALS[new], ATTRIBUTE_TOTALS[new - 1]
        return Quote(wish, label, 1, total - paid, f"{total} in all, less the {paid} for {new - 1}")

    def starting_experience(self, stats: Mapping[str, Any]) -> int:
        return FOR_EACH_TIER * int(stats["tier"])

    def paid_from(self, stat: str, method: Method) -> int | None:
        return (
            {CHARACTERISTICS: 1, SKILLS: 0}.get(self.stats[stat].group) if method == Method.BOUGHT else None
        )

    def earned(self, stats: Mapping[str, Any], experience: int) -> dict[str, int]:
        """A sheet with too little for its Tier began at a lower one, or counts only what it earned."""
        in_play = max(experience - self.starting_experience(stats), experience % FOR_EACH_TIER)
        rank = min(HIGHEST_RANK, 1 + in_play // FOR_EACH_RANK)
        return {RANK: rank} if rank > stats[RANK] else {}
