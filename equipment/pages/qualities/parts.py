"""The rows of the quality form. They only carry what was typed: `rules.qualities` reads and judges it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from django import forms
from django.utils.text import capfirst

from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Operation
from rules.qualities.reading import MAX_IN_A_ROW, MAX_ROWS
from rules.qualities.vocabulary import WEAPON_HAS, Moment, Vocabulary
from rules.qualities.wording import name_of
from rules.spelling import key_of

# What a browser sends, by the name of each box.
Typed = Mapping[str, str]
MOST_CHECKS = MAX_ROWS * MAX_IN_A_ROW
# The ids of the lists that a box offers.
QUALITIES, CONDITIONS, NAMES = "known-qualities", "known-conditions", "known-names"
OPERATIONS = {
    Operation.ADD: "Add the amount",
    Operation.MULTIPLY: "Multiply by the amount",
    Operation.AT_LEAST: "Make it at least the amount",
    Operation.AT_MOST: "Make it at most the amount",
}


def box(label: str, help_text: str = "", **attrs: object) -> forms.Field:
    widget = forms.TextInput({"autocomplete": "off", **attrs})
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def menu(label: str, options: Mapping[Any, Any], blank: str = "") -> forms.Field:
    choices = {"": blank, **options} if blank else options
    return forms.CharField(label=label, required=False, widget=forms.Select(choices=choices))


def tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def places(typed: Typed, prefix: str) -> list[int]:
    """The rows that there are under a prefix. Each keeps its number when another is removed."""
    numbered = re.compile(rf"{re.escape(prefix)}-(0|[1-9][0-9]{{0,3}})-")
    return sorted({int(found[1]) for name in typed if (found := numbered.match(name))})


class Row(forms.Form):
    prefix: str

    def __init__(self, typed: Typed, prefix: str, lexicon: Lexicon) -> None:
        super().__init__(typed, prefix=prefix)
        self.fields = self.boxes(lexicon.vocabulary)

    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        raise NotImplementedError

    def text(self, name: str) -> str:
        return str(self.data.get(self.add_prefix(name), "")).strip()


class CheckRow(Row):
    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        so, not_so = {}, {}
        for key, each in words.checks.items():
            value = f"{key} {{}}" if "{}" in each.label else key
            so[value], not_so[f"not {value}"] = each.label.format("…"), each.negative.format("…")
        return {
            "joint": menu("And, or", {"and": "and", "or": "or"}),
            "check": menu("When", {"If": so, "Unless": not_so}, "always"),
            "argument": box("Which", list=NAMES, maxlength=40, placeholder="A name or a number"),
        }

    @property
    def written(self) -> str:
        return self.text("check").replace("{}", key_of(self.text("argument"))).strip()


class Part(Row):
    """A line, a rider, a grant or an immunity."""

    kind: ClassVar[str]
    noun: ClassVar[str]
    heading: ClassVar[str]
    adds: ClassVar[str]
    # The boxes that are always in view. The rest are folded away.
    usual: ClassVar[tuple[str, ...]]
    # With none of these filled in, the row is ignored.
    needed: ClassVar[tuple[str, ...]]
    has_checks: ClassVar[bool] = True

    def __init__(self, typed: Typed, prefix: str, lexicon: Lexicon) -> None:
        super().__init__(typed, prefix, lexicon)
        found = places(typed, f"{prefix}-when")[:MOST_CHECKS] if self.has_checks else []
        self.checks = [CheckRow(typed, f"{prefix}-when-{place}", lexicon) for place in found]
        self.words = self.problem = ""

    @property
    def in_view(self) -> list[forms.BoundField]:
        return [self[name] for name in self.usual]

    @property
    def folded(self) -> list[forms.BoundField]:
        return [each for each in self if each.name not in self.usual]

    @property
    def unfolds(self) -> bool:
        return any(self.text(each.name) not in ("", Operation.ADD) for each in self.folded)

    @property
    def takes_a_check(self) -> bool:
        return self.has_checks and len(self.checks) < MOST_CHECKS

    @property
    def blank(self) -> bool:
        return not any([*map(self.text, self.needed), *(each.written for each in self.checks), self.unfolds])

    @property
    def written(self) -> object:
        """The box `turns.factor` is the key `factor` of the amount `turns`."""
        written: dict[str, Any] = {"when": self._when}
        for name in filter(self.text, self.fields):
            parent, _, key = name.partition(".")
            written[parent] = written.get(parent, {}) | {key: self.text(name)} if key else self.text(name)
        return written

    @property
    def _when(self) -> list[str]:
        rows: list[str] = []
        for check in (each for each in self.checks if each.written):
            either = [rows.pop()] if rows and check.text("joint") == "or" else []
            rows.append(" or ".join([*either, check.written]))
        return rows

    @classmethod
    def typed_from(cls, written: Any, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
        """The inverse of `written`, without the prefix."""
        for name, value in written.items():
            if name == "when":
                yield from _typed_checks(value, lexicon)
            elif isinstance(value, dict):
                yield from ((f"{name}.{key}", str(each)) for key, each in value.items())
            else:
                yield f"{name}.constant" if type(value) is int else name, str(value)


class LinePart(Part):
    kind, noun, heading, adds = "lines", "change", "Changes a number", "Change a number"
    usual = needed = ("amount.constant", "target")

    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        def figures(*, upkeep: bool) -> dict[str, str]:
            wanted = (pair for pair in words.targets.items() if (pair[1].moment == Moment.UPKEEP) == upkeep)
            return {key: each.label for key, each in wanted}

        stats = {key: label for key, label in words.stats.items() if key not in words.targets}
        targets = {"In a fight": figures(upkeep=False), "The item": figures(upkeep=True), "The sheet": stats}
        return {
            "amount.constant": box("Amount", placeholder="+2"),
            "target": menu("What it changes", targets, "choose…"),
            **_counted("amount", "Amount", words),
            "operation": menu("How it changes", OPERATIONS),
            "offered": box(
                "Only if this is ticked", "For what only the table can judge.", placeholder="in the rain"
            ),
        }


class RiderPart(Part):
    kind, noun, heading, adds = "riders", "effect", "Causes an effect", "Cause an effect"
    usual = (
        *("on", "test", "difficulty.constant", "condition", "turns.constant"),
        *("harm", "dice", "amount.constant"),
    )
    needed = usual[1:]

    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        return {
            "on": menu("What sets it off", words.labels("occasions")),
            "test": menu("Test to resist it", words.tests, "No test"),
            "difficulty.constant": box(words.difficulty_label),
            "condition": box("Condition", list=CONDITIONS, maxlength=40, placeholder="None"),
            "turns.constant": box("Turns", placeholder="Until it is ended", inputmode="numeric"),
            "harm": menu("Harm", words.harms, "None"),
            "dice": box("Dice", placeholder="1d10"),
            "amount.constant": box("Fixed amount"),
            "to_bearer": tick("It happens to its bearer, not the target"),
            "delayed": tick("It waits for the end of their turn"),
            "on_a_pass": tick("It follows from passing the test"),
            "heals": tick("It heals that much instead"),
            **_counted("difficulty", words.difficulty_label, words),
            **_counted("turns", "Turns", words),
            **_counted("amount", "Harm", words),
        }


class GrantPart(Part):
    kind, noun, heading, adds = "grants", "quality", "Gives or takes a quality", "Give or take a quality"
    usual, needed = ("removes", "word"), ("word",)

    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        return {
            "removes": menu("Gives or takes", {"True": "takes away"}, "gives"),
            "word": box("Quality", list=QUALITIES, maxlength=40),
        }

    @classmethod
    def typed_from(cls, written: Any, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
        return super().typed_from(written | {"word": name_of(written["word"], lexicon)}, lexicon)


class ImmunityPart(Part):
    kind, noun, heading, adds = "immune", "immunity", "Makes its bearer immune", "Make immune"
    usual = needed = ("condition",)
    has_checks = False

    def boxes(self, words: Vocabulary) -> dict[str, forms.Field]:
        return {"condition": box("Condition", list=CONDITIONS, maxlength=40)}

    @property
    def written(self) -> object:
        return self.text("condition")

    @classmethod
    def typed_from(cls, written: Any, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
        yield "condition", written


KINDS: dict[str, type[Part]] = {each.kind: each for each in (LinePart, RiderPart, GrantPart, ImmunityPart)}


def _counted(name: str, label: str, words: Vocabulary) -> dict[str, forms.Field]:
    quantities = {key: capfirst(each) for key, each in words.labels("quantities").items()}
    return {
        f"{name}.quantity": menu(f"{label} also counts", quantities, "Nothing else"),
        f"{name}.factor": box("Times", placeholder="1"),
        f"{name}.halved": tick("Halve the total"),
    }


def _typed_checks(rows: list[str], lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    checks = [
        ("or" if place else "and", each) for row in rows for place, each in enumerate(row.split(" or "))
    ]
    for place, (joint, check) in enumerate(checks):
        word, _, argument = check.removeprefix("not ").partition(" ")
        yield f"when-{place}-joint", joint
        yield f"when-{place}-check", f"{check.removesuffix(argument)}{{}}" if argument else check
        yield f"when-{place}-argument", name_of(argument, lexicon, personal=word != WEAPON_HAS)
