"""What a quality does, in sentences, so that a GM can check what they wrote."""

from rules.numbers import signed
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Amount, Check, Grant, Operation, Quality, QualityLine, Rider, When
from rules.qualities.vocabulary import WEAPON_HAS, Vocabulary


def in_words(quality: Quality, lexicon: Lexicon) -> list[str]:
    """A sentence for each part. What its game's Python does is in its reminder."""
    sentences = [
        *(_line(each, lexicon) for each in quality.lines),
        *(_grant(each, lexicon) for each in quality.grants),
        *(_rider(each, lexicon) for each in quality.riders),
        *(f"its bearer cannot be {name}" for name in quality.immune),
    ]
    return [f"{each[:1].upper()}{each[1:]}." for each in sentences]


def outcome_in_words(rider: Rider, words: Vocabulary) -> str:
    """`is stunned for 2 turns, and takes 1 fatigue`"""
    parts = []
    if rider.condition:
        plural = "" if rider.turns == Amount(1) else "s"
        lasting = f" for {_counted(rider.turns, words)} turn{plural}" if rider.turns else ""
        parts.append(f"is {rider.condition}{lasting}")
    if rider.harm:
        size = [rider.dice, _counted(rider.amount, words) if rider.amount != Amount() else ""]
        verb = "recovers" if rider.heals else "takes"
        parts.append(f"{verb} {' + '.join(filter(None, size))} {words.harms[rider.harm].lower()}")
    return " and ".join(parts)


def ordeal_in_words(rider: Rider, words: Vocabulary) -> str:
    """`tests Toughness (modifier −20), or is stunned`, or just the outcome if there is no test."""
    outcome = outcome_in_words(rider, words)
    if not rider.test:
        return outcome
    hard = rider.difficulty != Amount()
    difficulty = f" ({words.difficulty_label}: {_amount(rider.difficulty, words)})" if hard else ""
    then = "and on a pass" if rider.on_a_pass else "or"
    return f"tests {words.tests[rider.test]}{difficulty}, {then} {outcome}"


def _line(line: QualityLine, lexicon: Lexicon) -> str:
    words = lexicon.vocabulary
    target = words.targets[line.target].label if line.target in words.targets else words.stats[line.target]
    amount = line.amount
    if line.operation == Operation.ADD:
        change = (
            f"{signed(amount.given())} {target}"
            if not amount.quantity
            else f"{target}: add {_amount(amount, words)}"
        )
    elif line.operation == Operation.MULTIPLY:
        times = (
            f"{amount.constant / 2:g}" if amount.halved and not amount.quantity else _counted(amount, words)
        )
        change = f"{target} × {times}"
    else:
        change = f"{target} is {line.operation.replace('_', ' ')} {_amount(amount, words)}"
    offered = (
        f", offered as a tick box: “{line.offered.replace('{kind}', 'its kind')}”" if line.offered else ""
    )
    return change + _when(line.when, lexicon) + offered


def _grant(grant: Grant, lexicon: Lexicon) -> str:
    verb = "takes away" if grant.removes else "gives"
    return f"{verb} {_name(grant.word, lexicon)}{_when(grant.when, lexicon)}"


def _rider(rider: Rider, lexicon: Lexicon) -> str:
    words = lexicon.vocabulary
    who = "its bearer" if rider.to_bearer else "the target"
    later = "as their turn ends, " * rider.delayed
    occasion = words.occasions[rider.on].label + _when(rider.when, lexicon)
    return f"{occasion}: {later}{who} {ordeal_in_words(rider, words)}"


def _when(when: When, lexicon: Lexicon) -> str:
    def asked(check: Check) -> str:
        circumstance = lexicon.vocabulary.checks[check.word]
        name = _name(check.argument, lexicon, personal=check.word != WEAPON_HAS)
        return (circumstance.negative if check.negated else circumstance.label).format(name)

    return ", when " + ", and ".join(" or ".join(map(asked, row)) for row in when) if when else ""


def _name(word: str, lexicon: Lexicon, *, personal: bool = False) -> str:
    found = lexicon.meant(word, personal=personal)
    return found.label if found else word.replace("_", " ")


def _amount(amount: Amount, words: Vocabulary) -> str:
    if not amount.quantity:
        return _number(amount.given())
    times = "" if amount.factor == 1 else f"{_number(amount.factor)} × "
    whole = (f"{_number(amount.constant)} + " if amount.constant else "") + times
    whole += words.quantities[amount.quantity].label
    return whole if not amount.halved else f"half of ({whole})" if amount.constant else f"half of {whole}"


def _counted(amount: Amount, words: Vocabulary) -> str:
    return f"({_amount(amount, words)})" if amount.quantity else _amount(amount, words)


def _number(amount: int) -> str:
    return signed(amount).removeprefix("+")
