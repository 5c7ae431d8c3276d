"""The chance that a strike's hits wound at all.

Righteous Fury always wounds, and more damage never wounds less, so only the low rolls have to be counted.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import prod

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.attacks.damage_dice import D10
from rules.dark_heresy.attacks.impacts import Impact, degrees_for_a_die
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.pieces import Cover, shelter_of

# Roughly, the steps of arithmetic that a form can wait for.
MOST_WORK = 3_000_000


def show_chance_to_wound(play: Play, impacts: Sequence[Impact]) -> None:
    wanted = play.previewing and play.knows(impacts[0].defence.bearer)
    if wanted and (chance := chance_to_wound(play, impacts)) is not None:
        play.odds("To wound", chance)


def chance_to_wound(play: Play, impacts: Sequence[Impact]) -> Fraction | None:
    """None if there are too many dice, against too much armour, to work it out."""
    strike, volley = impacts[0].strike, _Volley(play, impacts)
    if impacts[0].soak.incorporeal:
        return Fraction(0)
    if volley.work > MOST_WORK:
        return None
    locations = [each.location for each in impacts]
    spared = prod(hook(play, strike, locations) for hook in hooks(play.scene).spares)
    return 1 - volley.harmless() * spared


class _Volley:
    """Hit by hit, since each may wear down the cover for the next. Cover is known by its armour."""

    def __init__(self, play: Play, impacts: Sequence[Impact]) -> None:
        self.impacts, self.attacker = impacts, play.actor.id
        self.degrees = max(1, degrees_for_a_die(play, impacts[0].strike))
        self.scenes: dict[int, Scene] = {}
        self.start = self._cover_in(play.scene)
        self.landings: dict[tuple[str, int, int], int | None] = {}
        distinct = {each.location: each for each in impacts}
        self.wounds_from = {location: self._least_to_wound(each) for location, each in distinct.items()}

    @property
    def work(self) -> int:
        dice, sums = self.impacts[0].dice, max(self.wounds_from.values())
        lowest_faces = min(self.degrees, dice.sides)
        counting = (dice.pool + dice.calm) * dice.sides * (dice.sides if dice.tears else lowest_faces)
        wearing = len(self.impacts) * min(len(self.impacts), self.start + 1) * lowest_faces * 20
        return sums * (counting + wearing)

    def harmless(self) -> Fraction:
        """Summed over what the attack's lowest die shows, if that is low enough to be raised."""
        highest = max(D10, self.impacts[0].dice.sides)
        raised = (self._ways(face, to_raise=True) for face in range(1, min(self.degrees, highest + 1)))
        ways = sum(raised) + self._ways(self.degrees, to_raise=False)
        return Fraction(ways, prod(each.dice.ways for each in self.impacts))

    def _ways(self, least: int, *, to_raise: bool) -> int:
        """With no die under `least`. If one is `to_raise`, it is the first that shows just that."""
        states = {(self.start, to_raise): 1}
        for impact in self.impacts:
            after: dict[tuple[int, bool], int] = defaultdict(int)
            for (cover, waiting), ways in states.items():
                for counted, more, still_waiting in self._rolls(impact, least, waiting):
                    if (left := self._landing(impact, cover, counted)) is not None:
                        after[left, still_waiting] += ways * more
            states = after
        return sum(ways for (_, waiting), ways in states.items() if not waiting)

    def _rolls(self, impact: Impact, least: int, waiting: bool) -> Iterator[tuple[int, int, bool]]:
        dice, below = impact.dice, self.wounds_from[impact.location]
        sums = dice.quiet_sums(least, below)
        if not waiting:
            yield from ((counted, ways, False) for counted, ways in sums.items())
            return
        higher, gain = dice.quiet_sums(least + 1, below), dice.worth(self.degrees) - dice.worth(least)
        yield from ((counted, ways, True) for counted, ways in higher.items())
        yield from ((counted + gain, ways, False) for counted, ways in (sums - higher).items())

    def _least_to_wound(self, impact: Impact) -> int:
        landing = partial(self._landing, impact, self.start)
        return bisect_left(range(impact.dice.most + 1), True, key=lambda counted: landing(counted) is None)

    def _landing(self, impact: Impact, cover: int, counted: int) -> int | None:
        """The cover that is left, by the real rule on a play that is thrown away; None if it wounds."""
        key = impact.location, cover, counted
        if key not in self.landings:
            trial = Play(self.scenes[cover], self.attacker)
            wounds = impact.soak.wounds(impact.past_cover(trial, impact.dice.damage(counted)))
            self.landings[key] = None if wounds else self._cover_in(trial.scene)
        return self.landings[key]

    def _cover_in(self, scene: Scene) -> int:
        shelter = shelter_of(scene, self.impacts[0].defence.bearer)
        armour = shelter.piece.armour if shelter and isinstance(shelter.piece, Cover) else 0
        self.scenes.setdefault(armour, scene)
        return armour
