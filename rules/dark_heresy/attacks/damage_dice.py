"""The dice of one hit's damage, and what they come to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.combat.figures import worked
from rules.combat.play import Play
from rules.modifiers import Term, spell_out, total
from rules.qualities.situation import Adjustment, adjusted

FURY = D10 = 10


@dataclass(frozen=True)
class Thrown:
    total: int
    furious: bool
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class DamageDice:
    count: int
    sides: int
    # One more is rolled, and the lowest dropped.
    tears: bool = False
    # Further d10s, which are never dropped and give no Righteous Fury.
    calm: int = 0
    fury_from: int = FURY
    each_die: tuple[Adjustment, ...] = ()
    # What is added to the dice; then the qualities' lines; and last, whatever was entered by hand.
    bonuses: tuple[Term, ...] = ()
    lines: tuple[Adjustment, ...] = ()
    by_hand: int = 0

    @property
    def pool(self) -> int:
        return self.count + self.tears

    @property
    def fury_chance(self) -> Fraction:
        return 1 - Fraction(self._quiet_faces, self.sides) ** self.pool

    @property
    def most(self) -> int:
        """The highest that the dice can count."""
        return self.count * self.worth(self.sides) + self.calm * self.worth(D10)

    def worth(self, face: int) -> int:
        """It never falls as the face rises."""
        return max(0, adjusted(face, self.each_die)) if self.each_die else face

    def damage(self, counted: int) -> int:
        return max(0, adjusted(counted + total(self.bonuses), self.lines) + self.by_hand)

    def roll(self, play: Play, label: str) -> tuple[int, ...]:
        faces = play.roll(self.pool, self.sides, label)
        return faces + play.roll(self.calm, D10, f"{label}, extra dice") if self.calm else faces

    def kept(self, faces: Sequence[int]) -> list[int]:
        """From the lowest up."""
        return sorted([*sorted(faces[: self.pool])[self.tears :], *faces[self.pool :]])

    def read(self, play: Play, faces: tuple[int, ...], label: str, degrees: int = 0) -> Thrown:
        """Says the working. The lowest die counts as `degrees`, if that is more."""
        kept, notes = self.kept(faces), ["the lowest dropped"] * self.tears
        if kept and degrees > kept[0]:
            notes.append(f"{kept[0]} raised to the {degrees} degrees of success")
            kept[0] = degrees
        notes += [
            f"{face} counting as {self._why(face)}" for face in sorted({*kept}) if self.worth(face) != face
        ]
        counted = sum(map(self.worth, kept))
        lines = worked(counted + total(self.bonuses), self.lines).terms
        terms, damage = [*self.bonuses, *lines, Term("by hand", self.by_hand)], self.damage(counted)
        start = f"{counted} ({', '.join([*map(str, faces), *notes])})" if faces[1:] or notes else str(counted)
        play.say(f"{label}: {spell_out(start, terms)} = {damage}.", rule="damage")
        return Thrown(damage, self.is_furious(faces), faces)

    def is_furious(self, faces: Sequence[int]) -> bool:
        return any(face > self._quiet_faces for face in faces[: self.pool])

    def quiet_sums(self, least: int, below: int) -> Counter[int]:
        """How many of their `ways` count each sum, with no Fury and no kept die under `least`."""
        pool = [self.worth(face) for face in range(1, self._quiet_faces + 1)]
        calm = [self.worth(face) for face in range(least, D10 + 1)]
        sums = (
            _torn(pool, self.count, least, below)
            if self.tears
            else _sums(tuple(pool[least - 1 :]), self.count, below)
        )
        return _together(sums, _sums(tuple(calm), self.calm, below), below)

    @property
    def ways(self) -> int:
        return int(self.sides**self.pool * D10**self.calm)

    @property
    def _quiet_faces(self) -> int:
        return max(0, min(self.fury_from, FURY) - 1) if self.sides == D10 else self.sides

    def _why(self, face: int) -> str:
        names = (each.label for each in worked(face, self.each_die).terms)
        return f"{self.worth(face)} for {' and '.join(names)}"


def _together(first: Counter[int], second: Counter[int], below: int) -> Counter[int]:
    sums: Counter[int] = Counter()
    for one, ways in first.items():
        for other, more_ways in second.items():
            if one + other < below:
                sums[one + other] += ways * more_ways
    return sums


@lru_cache(1024)
def _sums(worths: tuple[int, ...], dice: int, below: int) -> Counter[int]:
    sums, die = Counter({0: 1}), Counter(worths)
    for _ in range(dice):
        sums = _together(sums, die, below)
    return sums


def _torn(worths: list[int], kept: int, least: int, below: int) -> Counter[int]:
    """Either just one die is under `least`, or each face from there up is in turn the lowest."""
    under = (kept + 1) * len(worths[: least - 1])
    sums = Counter(
        {each: under * ways for each, ways in _sums(tuple(worths[least - 1 :]), kept, below).items()}
    )
    for place in range(least - 1, len(worths)):
        dropped = worths[place]
        from_here, above = (_sums(tuple(worths[at:]), kept + 1, below + dropped) for at in (place, place + 1))
        sums.update({each - dropped: ways for each, ways in (from_here - above).items()})
    return sums
