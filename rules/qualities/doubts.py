"""Why a quality, though each part of it is well formed, could never do what it says."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import product

from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import (
    Amount,
    Check,
    Grant,
    Operation,
    Quality,
    QualityLine,
    Rider,
    Sort,
    Takes,
    When,
)
from rules.qualities.situation import is_standing
from rules.qualities.vocabulary import (
    BEARER_HAS,
    DEGREES,
    FOE_HAS,
    MELEE,
    RANGED,
    RATING,
    SWITCHED_ON,
    WEAPON_HAS,
    Moment,
)
from rules.qualities.wording import check_in_words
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
        ("usual_rating", critic.usual_rating()),
        ("reminder", critic.reminder()),
        *((f"lines.{place}", critic.line(each)) for place, each in enumerate(quality.lines)),
        *((f"grants.{place}", critic.grant(each)) for place, each in enumerate(quality.grants)),
        *((f"riders.{place}", critic.rider(each)) for place, each in enumerate(quality.riders)),
        *((f"immune.{place}", critic.condition(each)) for place, each in enumerate(quality.immune)),
    ]
    return {name: doubt for name, found in parts if (doubt := next(found, ""))}


class _Critic:
    def __init__(self, quality: Quality, lexicon: Lexicon) -> None:
        self.quality, self.lexicon, self.words = quality, lexicon, lexicon.vocabulary

    def usual_rating(self) -> Iterator[str]:
        if self.quality.usual_rating is not None and self.quality.takes != Takes.RATING:
            yield "Only a quality with a rating in its brackets has a usual one."

    def reminder(self) -> Iterator[str]:
        if self.quality.reminds and not self.quality.reminder:
            yield "Write the reminder that is to be shown."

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
        if target and target.defensive and (_is_switched(line.when) or (line.offered and target.on_a_test)):
            yield "Whoever is attacked has no form on which to tick it or switch it on."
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
        else:
            yield from self._gift(grant, other.quality)
        yield from self._checks(grant.when, Moment.HIT)

    def _gift(self, grant: Grant, other: Quality) -> Iterator[str]:
        always_taken = (each.word for each in self.quality.grants if each.removes and not each.when)
        if not grant.removes and any(self._is(word, other) for word in always_taken):
            yield f"It also takes {other.name} away, and taking away wins."
        in_an_attack = self.quality.sort.personal or not is_standing(grant)
        if in_an_attack and self._is_only_on_the_sheet(other):
            yield f"{other.name} changes only the sheet, and this would count only during an attack."

    def _is(self, word: str, quality: Quality) -> bool:
        return bool((found := self.lexicon.word(word)) and found.key == quality.key)

    def _is_only_on_the_sheet(self, quality: Quality) -> bool:
        if quality.coded or quality.grants or quality.riders or quality.reminds or not quality.lines:
            return False
        return all(
            each.target in self.words.stats or self.lexicon.is_upkeep(each.target) for each in quality.lines
        )

    def rider(self, rider: Rider) -> Iterator[str]:
        moment = self.words.occasions[rider.on].moment
        has_size = bool(rider.dice or rider.amount.constant or rider.amount.quantity)
        if not (rider.condition or rider.harm):
            yield "Say what happens: a condition, or something dealt or healed."
        if bool(rider.harm) != has_size:
            yield "Say how much, in dice or a number." if rider.harm else "Say what that amount is of."
        if rider.harm and not rider.dice and _is_never_positive(rider.amount):
            yield "Give an amount above 0. To give some back, say that it heals."
        if rider.heals and not rider.harm:
            yield "Say what it heals."
        if rider.turns and _is_never_positive(rider.turns):
            yield "A condition lasts for at least 1 turn. Leave the turns out if it lasts until it is ended."
        if rider.turns and not rider.condition:
            yield "Say which condition lasts for those turns."
        if not rider.test and (rider.on_a_pass or rider.difficulty != Amount()):
            yield "Say what is tested."
        yield from self._amount(rider.difficulty, moment)
        for amount in (rider.amount, rider.turns or Amount()):
            yield from self._amount(amount, moment, tested=bool(rider.test))
        yield from self._checks(rider.when, moment)

    def condition(self, name: str) -> Iterator[str]:
        if self.quality.sort in (Sort.WEAPON, Sort.AMMUNITION):
            yield "A weapon protects nobody. Make it a talent, an armour quality or an item trait."
        if key_of(name) not in self._conditions:
            yield f"No rule gives a condition called “{name}”."

    def _amount(self, amount: Amount, moment: Moment, *, tested: bool = False) -> Iterator[str]:
        if not amount.quantity:
            if amount.factor != 1:
                yield "Say what is multiplied, such as its rating."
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
                asked = check_in_words(replace(check, negated=False), self.lexicon)
                yield f"{TOO_SOON[moment]}, so it cannot ask whether {asked}."
            yield from self._argument(check)
        rows = [
            *([self._as_asked(each) for each in row] for row in when),
            *([each] for each in self._given(given)),
        ]
        if not any(map(self._can_all_hold, product(*rows))):
            yield "Those can never all be true at once." if len(when) > 1 else "That can never be true here."

    def _given(self, implied: str) -> Iterator[Check]:
        """What is always so when it is asked."""
        if implied:
            yield Check(implied)
        if self.quality.sort.personal:
            yield Check(BEARER_HAS, self.quality.key)

    def _as_asked(self, check: Check) -> Check:
        """Two spellings of one name ask the same thing."""
        return replace(check, argument=self.lexicon.key(check.argument, personal=check.word != WEAPON_HAS))

    def _argument(self, check: Check) -> Iterator[str]:
        if check.word not in (WEAPON_HAS, BEARER_HAS, FOE_HAS):
            return
        of_someone, name = check.word != WEAPON_HAS, _spaced(check.argument)
        found = self.lexicon.meant(check.argument, personal=of_someone)
        if found and found.rating is not None:
            yield f"Write {found.quality.name} without its rating."
        if found and of_someone and found.quality.sort in (Sort.WEAPON, Sort.AMMUNITION):
            yield f"{found.quality.name} belongs to a weapon, so ask whether the weapon has it."
        if found and not of_someone and found.quality.sort.personal:
            yield f"{found.quality.name} belongs to a character, so ask whether its bearer has it."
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

    @cached_property
    def _conditions(self) -> set[str]:
        return set(map(key_of, self.lexicon.conditions))


def _is_switched(when: When) -> bool:
    """It cannot hold unless it is switched on."""
    return any(set(row) == {Check(SWITCHED_ON)} for row in when)


def _is_never_positive(amount: Amount) -> bool:
    return amount.constant <= 0 and not (amount.quantity and amount.factor > 0)


def _spaced(word: str) -> str:
    return word.replace("_", " ")
