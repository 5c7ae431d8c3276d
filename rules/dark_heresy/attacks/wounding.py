"""The chance that a strike's hits wound at all.

Righteous Fury always wounds, and more damage never wounds less, so only the low rolls have to be counted.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from math import prod

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.attacks.damage_dice import D10
from rules.dark_heresy.attacks.impacts import Impact, degrees_for_a_die
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.pieces import Cover, shelter_of
from rules.sheet import Sheet

# Roughly, the steps of arithmetic that a form can wait for.
MOST_WORK = 3_000_000


def show_chance_to_wound(play: Play, impacts: Sequence[Impact]) -> None:
    target = impacts[0].defence.bearer
    if play.previewing and play.knows(target):
        chance = Reckoning(play, target).chance(impacts)
        if chance is not None:
            play.odds("To wound", chance)


class Reckoning:
    """It goes hit by hit, since each may wear down the cover for the next. Cover is known by its armour."""

    def __init__(self, play: Play, target: Sheet) -> None:
        self.play, self.target = play, target
        self._scenes: dict[int, Scene] = {}
        self._start = self._cover_in(play.scene)
        # An attack's form asks about the same few impacts many times.
        self._landing = cache(self._land)
        self._wounds_from = cache(self._least_to_wound)

    def chance(self, impacts: Sequence[Impact]) -> Fraction | None:
        """None if there are too many dice, against too much armour, to work it out."""
        play, strike = self.play, impacts[0].strike
        degrees = max(1, degrees_for_a_die(play, strike))
        if impacts[0].soak.incorporeal:
            return Fraction(0)
        if self._work(impacts, degrees) > MOST_WORK:
            return None
        harmless = self._harmless(impacts, degrees)
        for hook in hooks(play.scene).spares if harmless else ():
            harmless *= hook(play, impacts[0].attack, [each.location for each in impacts])
        return 1 - harmless

    def _work(self, impacts: Sequence[Impact], degrees: int) -> int:
        dice, hits = impacts[0].dice, len(impacts)
        lowest_faces = min(degrees, dice.sides)
        counting = (dice.pool + dice.calm) * dice.sides * (dice.sides if dice.tears else lowest_faces)
        wearing = 20 * hits * min(hits, self._start + 1) * lowest_faces
        return max(map(self._wounds_from, impacts)) * (counting + wearing)

    def _harmless(self, impacts: Sequence[Impact], degrees: int) -> Fraction:
        """Summed over what the attack's lowest die shows, if that is low enough to be raised."""
        too_low = range(1, min(degrees, max(D10, impacts[0].dice.sides) + 1))
        ways = self._ways(impacts, degrees) + sum(self._ways(impacts, face, degrees) for face in too_low)
        return Fraction(ways, prod(each.dice.ways for each in impacts))

    def _ways(self, impacts: Sequence[Impact], least: int, raised_to: int = 0) -> int:
        """With no die under `least`. Given `raised_to`, the first to show just that is raised."""
        states = {(self._start, raised_to): 1}
        for impact in impacts:
            after: dict[tuple[int, int], int] = defaultdict(int)
            for (cover, owed), ways in states.items():
                for counted, more, still_owed in self._rolls(impact, least, owed):
                    if (left := self._landing(impact, cover, counted)) is not None:
                        after[left, still_owed] += ways * more
            states = after
        return sum(ways for (_, owed), ways in states.items() if not owed)

    def _rolls(self, impact: Impact, least: int, raised_to: int) -> Iterator[tuple[int, int, int]]:
        """What the dice count, in how many ways, and what a later die is still to be raised to."""
        dice, below = impact.dice, self._wounds_from(impact)
        sums = dice.quiet_sums(least, below)
        higher = dice.quiet_sums(least + 1, below) if raised_to else sums
        yield from ((counted, ways, raised_to) for counted, ways in higher.items())
        for counted, ways in (sums - higher).items():
            yield counted - dice.worth(least) + dice.worth(raised_to), ways, 0

    def _least_to_wound(self, impact: Impact) -> int:
        landing = partial(self._landing, impact, self._start)
        return bisect_left(range(impact.dice.most + 1), True, key=lambda counted: landing(counted) is None)

    def _land(self, impact: Impact, cover: int, counted: int) -> int | None:
        """The cover that is left, by the real rule on a play that is thrown away; None if it wounds."""
        trial = Play(self._scenes[cover], self.play.actor.id)
        wounds = impact.soak.wounds(impact.past_cover(trial, impact.dice.damage(counted)))
        return None if wounds else self._cover_in(trial.scene)

    def _cover_in(self, scene: Scene) -> int:
        shelter = shelter_of(scene, self.target)
        armour = shelter.piece.armour if shelter and isinstance(shelter.piece, Cover) else 0
        self._scenes.setdefault(armour, scene)
        return armour
