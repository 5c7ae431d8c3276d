"""The exact chance that gear still works, game by game, if it is used whenever it can be."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import lcm, prod

from rules.gear import Gear, Kind, State
from rules.power import change_after_game, improvised_power, power_after
from rules.repairs import Attempt, Repair, RepairOdds
from rules.sheet import Status
from rules.system import System

MAX_GAMES = 12

# The number of ways to each state and power counter. Fractions would be as exact, and many times slower.
Spread = dict[tuple[State, int | None], int]


@dataclass(frozen=True)
class Circumstances:
    """What a side has after each game. By default it is cut off from everything."""

    fault_tests: bool = True
    recharge: bool = False
    power_source: bool = False
    tools_at_hand: bool = False
    time_for_repairs: bool = True


@dataclass(frozen=True)
class Prospect:
    """An item as it stands, and what can still happen to it before the first game."""

    item: Gear
    owner: str | None
    # Each character on its side, facing it today. `has_tools` is for a toolkit alone.
    repairs: Sequence[Repair] = ()
    test_pending: bool = False


@dataclass(frozen=True)
class Outlook:
    item: Gear
    owner: str | None
    # At the start of each game.
    usable: tuple[Fraction, ...]
    # The first game that it could start with no power.
    flat_from: int | None
    # Who sees to it after each game.
    repair: Repair | None
    # Why nobody does, if it could need it.
    no_repair: str = ""

    @property
    def at_risk(self) -> bool:
        return any(chance != 1 for chance in self.usable)


class Forecaster:
    """Each repairer's one attempt is set aside for one item.

    That is a plan which the rules allow, and it leaves every item independent of the rest, so the odds
    are exact. A table that moves its attempts to whatever has broken can do better.
    """

    def __init__(
        self, system: System, circumstances: Circumstances, today: Circumstances | None, games: int
    ) -> None:
        """`today` is None while a game is being played, since nothing can then be seen to."""
        self.system, self.circumstances, self.today, self.games = system, circumstances, today, games
        self._odds: dict[object, RepairOdds] = {}

    def outlooks(self, prospects: Sequence[Prospect]) -> list[Outlook]:
        """Give it a whole side's gear, since they share their repairers."""
        given, today = self.circumstances, self.today
        later = self._shared_out([_after_each_game(each, given) for each in prospects], given)
        now = self._shared_out([_before_the_next(each, today) for each in prospects], today or given)
        return [self._outlook(*each) for each in zip(prospects, now, later, strict=True)]

    def _shared_out(
        self, candidates: Sequence[Sequence[Repair]], given: Circumstances
    ) -> list[Repair | None]:
        """For each item, the best of its candidates who still has an attempt when its turn comes."""
        chosen: list[Repair | None] = [None] * len(candidates)
        set_aside: dict[str, tuple[Attempt, ...]] = defaultdict(tuple)
        wanting = [(place, repairs) for place, repairs in enumerate(candidates) if repairs]
        for place, repairs in sorted(wanting, key=lambda each: _need(each[1])):
            ranked = sorted(repairs, key=lambda each: each.merit(self._odds_of(each)))
            facing = (_facing(each, set_aside[each.by.id], given) for each in ranked)
            chosen[place] = best = next((each for each in facing if not each.objections), None)
            if best and best.costs_attempt:
                set_aside[best.by.id] += (Attempt(None, best.keeper, counted=True),)
        return chosen

    def _outlook(self, prospect: Prospect, now: Repair | None, later: Repair | None) -> Outlook:
        item, power = prospect.item, self._first_power(prospect)
        if item.state == State.WORKING and not item.tracked_singly:
            # Nothing can happen to most gear.
            return Outlook(item, prospect.owner, (Fraction(bool(item.quantity)),) * self.games, None, None)
        owned = (replace(each, keeper=prospect.owner) for each in prospect.repairs)
        improvises = _improvises(owned, self.circumstances)
        breaks = item.fault_chance * prospect.test_pending
        tested = _summed([((item.state, power), 100 - breaks), ((State.FAULTY, power), breaks)])
        spreads = [self._mended(tested, now)]
        while len(spreads) < self.games:
            spreads.append(self._mended(self._after_a_game(item, spreads[-1], improvises), later))
        usable = tuple(_usable(each) if item.quantity else Fraction(0) for each in spreads)
        lasts = power is None or (power > 0 and (improvises or self.circumstances.recharge))
        no_repair = "" if later else _why_no_repair(prospect, self.circumstances)
        return Outlook(item, prospect.owner, usable, None if lasts else (power or 0) + 1, later, no_repair)

    def _first_power(self, prospect: Prospect) -> int | None:
        left, lasts = prospect.item.power_left, prospect.item.power_lasts
        if left is None or lasts is None or not self.today:
            return left
        if self.today.recharge:
            return lasts
        return improvised_power(left, lasts) if _improvises(prospect.repairs, self.today) else left

    def _after_a_game(self, item: Gear, spread: Spread, improvises: bool) -> Spread:
        outcomes = []
        for (state, power), ways in spread.items():
            used = state == State.WORKING and power != 0
            left = self._power_after(item, power, used=used, improvises=improvises)
            breaks = item.fault_chance if used and self.circumstances.fault_tests else 0
            outcomes += [((state, left), ways * (100 - breaks)), ((State.FAULTY, left), ways * breaks)]
        return _summed(outcomes)

    def _power_after(self, item: Gear, power: int | None, *, used: bool, improvises: bool) -> int | None:
        if power is None or item.power_lasts is None:
            return None
        facilities = self.circumstances.recharge
        change = change_after_game(self.system.settings, in_play=True, used=used, facilities=facilities)
        left = power_after(change, power, item.power_lasts)
        return improvised_power(left, item.power_lasts) if improvises else left

    def _mended(self, spread: Spread, repair: Repair | None) -> Spread:
        if not repair:
            return spread
        odds = self._odds_of(repair)
        fixed, unchanged, botched = _as_ways(odds.fixed, odds.unchanged, odds.botched)
        outcomes = []
        for (state, power), ways in spread.items():
            if state == State.FAULTY or (state == State.BOTCHED and repair.skilled):
                results = ((State.WORKING, fixed), (state, unchanged), (State.BOTCHED, botched))
                outcomes += [((result, power), ways * share) for result, share in results]
            else:
                outcomes.append(((state, power), ways * (fixed + unchanged + botched)))
        return _summed(outcomes)

    def _odds_of(self, repair: Repair) -> RepairOdds:
        """Most of a warband's gear sets each repairer the same few tests."""
        key = repair.by.id, repair.skilled, repair.item.fault_chance, repair.item.traits
        if key not in self._odds:
            self._odds[key] = repair.odds
        return self._odds[key]


def chance_of_none(outlooks: Iterable[Outlook], games: int) -> tuple[Fraction, ...]:
    """That not one of them works, in each game."""
    chances = [each.usable for each in outlooks]
    return tuple(_none_of([each[game] for each in chances]) for game in range(games))


def _none_of(chances: Sequence[Fraction]) -> Fraction:
    against = prod(each.denominator - each.numerator for each in chances)
    return Fraction(against, prod(each.denominator for each in chances))


def is_lasting_weapon(item: Gear) -> bool:
    return item.kind == Kind.WEAPON and "grenade" not in item.traits


def is_gun(item: Gear) -> bool:
    return is_lasting_weapon(item) and item.shoots


def _before_the_next(prospect: Prospect, today: Circumstances | None) -> Sequence[Repair]:
    return prospect.repairs if today and (prospect.item.broken or prospect.test_pending) else ()


def _after_each_game(prospect: Prospect, given: Circumstances) -> Sequence[Repair]:
    item = prospect.item
    if not (item.broken or (item.fault_chance and given.fault_tests and item.state == State.WORKING)):
        return ()
    return [replace(each, keeper=prospect.owner, attempts=()) for each in prospect.repairs]


def _why_no_repair(prospect: Prospect, given: Circumstances) -> str:
    repairs = [_facing(each, (), given) for each in _after_each_game(prospect, given)]
    if not repairs:
        return ""
    if not given.time_for_repairs:
        return "no time for repairs"
    if not any(each.has_tools for each in repairs):
        return "no toolkit for repairs"
    return "nobody can mend it" if all(each.objections for each in repairs) else "no repair to spare"


def _need(repairs: Sequence[Repair]) -> tuple[bool, bool, bool, bool, int]:
    """Lower goes first: what is carried, what its owner cannot mend, what is broken, and then weapons."""
    item, stashed = repairs[0].item, repairs[0].keeper is None
    has_own_test = any(not each.costs_attempt for each in repairs)
    return stashed, has_own_test, not item.broken, item.kind != Kind.WEAPON, -item.fault_chance


def _facing(repair: Repair, set_aside: tuple[Attempt, ...], given: Circumstances) -> Repair:
    return replace(
        repair,
        item=repair.item if repair.item.broken else replace(repair.item, state=State.FAULTY),
        attempts=repair.attempts + set_aside,
        has_tools=repair.has_tools or given.tools_at_hand,
        has_time=given.time_for_repairs,
    )


def _improvises(repairs: Iterable[Repair], given: Circumstances) -> bool:
    return given.power_source and any(each.skilled and each.by.status == Status.ACTIVE for each in repairs)


def _as_ways(*chances: Fraction) -> list[int]:
    whole = lcm(*(each.denominator for each in chances))
    return [each.numerator * whole // each.denominator for each in chances]


def _summed(outcomes: Iterable[tuple[tuple[State, int | None], int]]) -> Spread:
    spread: Spread = {}
    for outcome, ways in outcomes:
        if ways:
            spread[outcome] = spread.get(outcome, 0) + ways
    return spread


def _usable(spread: Spread) -> Fraction:
    working = (ways for (state, power), ways in spread.items() if state == State.WORKING and power != 0)
    return Fraction(sum(working), sum(spread.values()))
