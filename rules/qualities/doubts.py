"""Why a quality, though each part of it is well formed, could never do what it says."""

from collections.abc import Iterator
from itertools import product

from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Amount, Check, Grant, Operation, Quality, QualityLine, Rider, Takes, When
from rules.qualities.vocabulary import (
    BEARER_HAS,
    DEGREES,
    FOE_HAS,
    MELEE,
    RANGED,
    RATING,
    WEAPON_HAS,
    Moment,
)
from rules.spelling import key_of

TOO_SOON = {
    Moment.UPKEEP: "That figure belongs to the item, and is not worked out in a fight",
    Moment.ANY_TIME: "That is not part of an attack",
    Moment.ATTACK: "That comes before the roll to hit",
    Moment.HIT: "There is no test before that",
}


def doubts(quality: Quality, lexicon: Lexicon) -> dict[str, str]:
    """The first for each part, named as `read_quality` names its errors. The lexicon includes the quality."""
    critic = _Critic(quality, lexicon)
    parts = [
        *((f"lines.{place}", critic.line(each)) for place, each in enumerate(quality.lines)),
        *((f"grants.{place}", critic.grant(each)) for place, each in enumerate(quality.grants)),
        *((f"riders.{place}", critic.rider(each)) for place, each in enumerate(quality.riders)),
        *((f"immune.{place}", critic.condition(each)) for place, each in enumerate(quality.immune)),
    ]
    return {name: doubt for name, found in parts if (doubt := next(found, ""))}


class _Critic:
    def __init__(self, quality: Quality, lexicon: Lexicon) -> None:
        self.quality, self.lexicon, self.words = quality, lexicon, lexicon.vocabulary

    def line(self, line: QualityLine) -> Iterator[str]:
        target, amount = self.words.targets.get(line.target), line.amount
        if line.operation != Operation.ADD and (not target or target.on_a_test):
            yield "A stat or a test can only be added to or taken from."
        if not target and (line.when or amount.quantity not in ("", RATING)):
            yield "A stat can follow only the rating. For a circumstance, offer it as a tick box."
        idle = {Operation.ADD: 0, Operation.MULTIPLY: 1 + amount.halved}.get(line.operation)
        if not (amount.quantity and amount.factor) and amount.constant == idle:
            yield "That amount would change nothing."
        if target and line.offered and target.moment < Moment.ATTACK:
            yield "That figure has no form on which it could be offered."
        moment = target.moment if target else Moment.UPKEEP
        yield from self._amount(amount, moment)
        yield from self._checks(line.when, moment, target.implies if target else "")

    def grant(self, grant: Grant) -> Iterator[str]:
        other = self.lexicon.word(grant.word)
        if not other:
            yield f"There is no quality called “{_spaced(grant.word)}”."
        elif other.key == self.quality.key:
            yield "A quality cannot give or take away itself."
        elif grant.removes and (other.quality.implied_by or other.quality.sort.personal):
            yield f"{other.quality.name} is not written on the item, so it cannot be taken away."
        elif other.quality.sort.personal and self.quality.sort.personal:
            yield "A talent can give only a weapon’s quality. Add the other talent to the sheet."
        elif other.quality.beyond_talents and self.quality.sort.personal:
            yield f"No talent or trait can give or take away {other.quality.name}."
        elif other.lacks_rating and not grant.removes and self.quality.takes != Takes.RATING:
            yield f"Give it a rating, such as {other.quality.name} (2)."
        yield from self._checks(grant.when, Moment.HIT)

    def rider(self, rider: Rider) -> Iterator[str]:
        moment = self.words.occasions[rider.on].moment
        has_size = bool(rider.dice or rider.amount.constant or rider.amount.quantity)
        if not (rider.condition or rider.harm):
            yield "Say what happens: a condition, or something dealt or healed."
        if bool(rider.harm) != has_size:
            yield "Say how much, in dice or a number." if rider.harm else "Say what that amount is of."
        if rider.turns and not rider.condition:
            yield "Say which condition lasts for those turns."
        if not rider.test and (rider.on_a_pass or rider.difficulty != Amount()):
            yield "Say what is tested."
        yield from self._amount(rider.difficulty, moment)
        for amount in (rider.amount, rider.turns or Amount()):
            yield from self._amount(amount, moment, tested=bool(rider.test))
        yield from self._checks(rider.when, moment)

    def condition(self, name: str) -> Iterator[str]:
        if key_of(name) not in self._conditions:
            yield f"No rule gives a condition called “{name}”."

    def _amount(self, amount: Amount, moment: Moment, *, tested: bool = False) -> Iterator[str]:
        if not amount.quantity:
            return
        quantity = self.words.quantities[amount.quantity]
        if amount.quantity == RATING and self.quality.takes != Takes.RATING:
            yield "This quality has no rating to count from."
        if quantity.moment > moment and not (tested and quantity.moment == Moment.TESTED):
            yield f"{TOO_SOON[moment]}, so it cannot count from {quantity.label}."

    def _checks(self, when: When, moment: Moment, given: str = "") -> Iterator[str]:
        for check in (each for row in when for each in row):
            circumstance = self.words.checks[check.word]
            # Only an item's own figures have an item to ask about, outside an attack.
            if circumstance.moment > moment or (check.word == WEAPON_HAS and moment == Moment.ANY_TIME):
                asked = circumstance.label.format(_spaced(check.argument))
                yield f"{TOO_SOON[moment]}, so it cannot ask whether {asked}."
            yield from self._argument(check)
        rows = (*when, (Check(given),)) if given else when
        if not any(map(self._can_all_hold, product(*rows))):
            yield "Those can never all be true at once."

    def _argument(self, check: Check) -> Iterator[str]:
        if check.word not in (WEAPON_HAS, BEARER_HAS, FOE_HAS):
            return
        of_someone, name = check.word != WEAPON_HAS, _spaced(check.argument)
        found = self.lexicon.meant(check.argument, personal=of_someone)
        if found and found.rating is not None:
            yield f"Write {found.quality.name} without its rating."
        if not found and not (of_someone and check.argument in self._conditions):
            yield f"There is no {'talent, trait or condition' if of_someone else 'quality'} called “{name}”."

    def _can_all_hold(self, checks: tuple[Check, ...]) -> bool:
        known = self.words.checks
        holding = {(each.word, each.argument) for each in checks if not each.negated}
        holding |= {(known[word].implies, "") for word, _ in holding if known[word].implies}
        failing = {(each.word, each.argument) for each in checks if each.negated}
        families = [known[word].family for word, _ in holding if known[word].family]
        least = max((int(argument) for word, argument in holding if word == DEGREES), default=1)
        return (
            holding.isdisjoint(failing)
            and len(families) == len(set(families))
            and not {(MELEE, ""), (RANGED, "")} <= failing
            and all(int(argument) > least for word, argument in failing if word == DEGREES)
        )

    @property
    def _conditions(self) -> set[str]:
        given = (rider.condition for each in self.lexicon.qualities.values() for rider in each.riders)
        return {key_of(name) for name in (*self.words.conditions, *given) if name}


def _spaced(word: str) -> str:
    return word.replace("_", " ")
