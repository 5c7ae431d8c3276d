"""Random fights in which everyone is a psyker."""

from dataclasses import replace

from rules.combat.actions import Timing
from rules.combat.play import Play
from rules.dark_heresy.psychic.chapter import CHAPTER
from rules.dark_heresy.psychic.warp import PSYKERS
from tests.rules.builders import DARK_HERESY, item
from tests.rules.combat.random_fights import RandomFight
from tests.rules.dark_heresy.psychic.coven import POWERS


class Coven(RandomFight):
    def armed(self, name, marker=""):
        sheet = super().armed(name, marker)
        stats = {"wp": 60, "psy_rating": 3, "psyker": self.random.choice(list(PSYKERS))}
        relic = replace(item(f"{name}/relic", traits=["psy_focus", "aetheroscope"]), name=f"Relic{marker}")
        return replace(sheet, stats={**sheet.stats, **stats}, talents=POWERS, gear=(*sheet.gear, relic))

    def take_any(self, actor):
        play = Play(self.scene, actor)
        allowed = [
            each for each in CHAPTER.actions if each.timing != Timing.PROMPT and not each.why_not(play)
        ]
        if allowed:
            self.take(self.random.choice(allowed), actor)


def test_no_power_crashes_or_gives_a_secret_away():
    played = set()
    for seed in range(8):
        fight = Coven(DARK_HERESY, seed)
        if seed % 2:
            fight.begin()
        for _ in range(200):
            fight.step()
        played |= set(+fight.played)

    assert played >= {
        "cast",
        "release_power",
        "resist_power",
        "resist_crush",
        "resist_chill",
        "read_aetheroscope",
    }
