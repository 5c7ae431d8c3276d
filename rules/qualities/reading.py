"""Reading a quality from a data file, a form or the API. Errors are named with dots: `lines.0.target`."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from rules.errors import Invalid
from rules.fields import Choice, DiceField, Field, Fields, Flag, Text, Whole, labelled
from rules.modifiers import MAX_AMOUNT, MAX_WHEN
from rules.qualities.quality import (
    PARTS,
    Amount,
    Check,
    Grant,
    Operation,
    Quality,
    QualityLine,
    Rider,
    Sort,
    Step,
    Takes,
    When,
)
from rules.qualities.vocabulary import DEGREES, Vocabulary
from rules.spelling import key_of

MAX_NAME, MAX_REMINDER = 32, 500
MAX_RATING = 99
# Lines, grants or riders in one quality; rows of checks in one of those; and checks in one row.
MAX_PARTS, MAX_ROWS, MAX_IN_A_ROW = 12, 5, 4
_LISTS = (*PARTS, "reminds")

T = TypeVar("T")

_HEAD = Fields(
    Text("name", "Name", max_length=MAX_NAME, required=True),
    Choice("sort", "Sort", options=labelled(*Sort), required=True),
    Text("reminder", "Reminder", "", max_length=MAX_REMINDER),
    Choice("takes", "In its brackets", Takes.NOTHING, options=labelled(*Takes)),
    Whole("usual_rating", "Usual rating", high=MAX_RATING),
)
_WORD = Text("word", "Quality", max_length=40, required=True)


def read_quality(written: Mapping[str, Any], vocabulary: Vocabulary) -> Quality:
    """What a GM may write. It checks each part alone: `doubts` then looks at how they fit together."""
    head = _HEAD.merge({}, {key: value for key, value in written.items() if key not in _LISTS})
    if not (key := key_of(head["name"])):
        raise Invalid({"name": "Give it a name with letters in it."})
    head |= {"sort": Sort(head["sort"]), "takes": Takes(head["takes"])}
    reader = _Reader(vocabulary)
    return Quality(
        key,
        **head,
        lines=_each(written, "lines", reader.line),
        grants=_each(written, "grants", reader.grant),
        riders=_each(written, "riders", reader.rider),
        immune=_each(written, "immune", lambda name: _WORD.clean(name).lower()),
        reminds=_each(written, "reminds", lambda step: Step(_choice(labelled(*Step)).clean(step))),
    )


def read_own(key: str, written: Mapping[str, Any], vocabulary: Vocabulary) -> Quality:
    """An entry in a game's data files, which may say more than a GM can."""
    usual = {name: value for name, value in written.items() if name in _HEAD or name in _LISTS}
    more = {name: value for name, value in written.items() if name not in usual}
    frozen = {name: tuple(value) if isinstance(value, list) else value for name, value in more.items()}
    with _within(key):
        return replace(read_quality(usual, vocabulary), key=key, **frozen)  # type: ignore[arg-type]


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.words = vocabulary

    def line(self, written: object) -> QualityLine:
        targets = {**self.words.stats, **self.words.labels("targets")}
        values = self._part(
            written,
            _choice(targets, "target", required=True),
            _choice(labelled(*Operation), "operation", Operation.ADD),
            Text("offered", "Offered", "", max_length=MAX_WHEN),
            amounts=("amount",),
        )
        values |= {"operation": Operation(values["operation"]), "amount": values.get("amount", Amount())}
        return QualityLine(**values)

    def grant(self, written: object) -> Grant:
        values = self._part(written, _WORD, Flag("removes", "Takes it away"))
        return Grant(key_of(values["word"]), values["removes"], values["when"])

    def rider(self, written: object) -> Rider:
        values = self._part(
            written,
            _choice(self.words.labels("occasions"), "on", required=True),
            _choice(self.words.tests, "test"),
            _choice(self.words.harms, "harm"),
            Text("condition", "Condition", "", max_length=40),
            DiceField("dice", "Dice"),
            *(Flag(key, key) for key in ("to_bearer", "delayed", "on_a_pass", "heals")),
            amounts=("difficulty", "turns", "amount"),
        )
        to_bearer = values["to_bearer"] or not self.words.occasions[values["on"]].has_foe
        return replace(Rider(**values), condition=values["condition"].lower(), to_bearer=to_bearer)

    def _part(self, written: object, *fields: Field, amounts: tuple[str, ...] = ()) -> dict[str, Any]:
        if not isinstance(written, Mapping):
            raise ValueError("Give an object.")
        plain = {key: value for key, value in written.items() if key not in (*amounts, "when")}
        values = Fields(*fields).merge({}, plain)
        for key in amounts:
            if written.get(key) not in (None, ""):
                with _within(key):
                    values[key] = self._amount(written[key])
        when: When = _each(written, "when", self._row, MAX_ROWS)
        return values | {"when": when}

    def _amount(self, written: object) -> Amount:
        parts = Fields(
            Whole("constant", "Constant", low=-MAX_AMOUNT, high=MAX_AMOUNT),
            _choice(self.words.labels("quantities"), "quantity"),
            Whole("factor", "Factor", low=-MAX_AMOUNT, high=MAX_AMOUNT),
            Flag("halved", "Halved"),
        )
        return Amount(**parts.merge({}, written if isinstance(written, Mapping) else {"constant": written}))

    def _row(self, written: object) -> tuple[Check, ...]:
        checks = Text("when", "When", max_length=200).clean(written).lower().split(" or ")
        if len(checks) > MAX_IN_A_ROW:
            raise ValueError(f"Join at most {MAX_IN_A_ROW} checks with “or”.")
        return tuple(map(self._check, checks))

    def _check(self, written: str) -> Check:
        word, _, argument = written.removeprefix("not ").partition(" ")
        if word not in self.words.checks:
            raise ValueError(f"“{word[:40]}” is not one of: {', '.join(self.words.checks)}.")
        needs_one, argument = "{}" in self.words.checks[word].label, key_of(argument)
        if needs_one != bool(argument):
            raise ValueError(f"Say what follows “{word}”." if needs_one else f"Nothing follows “{word}”.")
        if word == DEGREES:
            argument = str(Whole(DEGREES, "Degrees", 1, low=1, high=MAX_RATING).clean(argument))
        return Check(word, argument, written.startswith("not "))


def _choice(options: Mapping[str, str], key: str = "", default: object = None, **more: Any) -> Choice:
    return Choice(key, key, default, options=options, **more)


def _each(
    written: Mapping[str, Any], key: str, read: Callable[[Any], T], most: int = MAX_PARTS
) -> tuple[T, ...]:
    parts = written.get(key) or []
    if not isinstance(parts, list | tuple) or len(parts) > most:
        raise Invalid({key: f"Give a list of at most {most}."})
    found = []
    for place, part in enumerate(parts):
        with _within(f"{key}.{place}"):
            found.append(read(part))
    return tuple(found)


@contextmanager
def _within(name: str) -> Iterator[None]:
    try:
        yield
    except Invalid as invalid:
        raise Invalid({f"{name}.{key}": message for key, message in invalid.errors.items()}) from None
    except ValueError as error:
        raise Invalid({name: str(error)}) from None
