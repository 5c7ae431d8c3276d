"""The reference as one campaign reads it: each rule with its settings, actions and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.combat.actions import Action
from rules.fields import Mark
from rules.reference import KNOWN_CONDITIONS, Rule, rules_in
from rules.system import System
from rules.tables import Table, table

# What a keyboard gives in place of the book's own marks.
_AS_TYPED = str.maketrans("’−–", "'--")


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    # The campaign's choice, in words.
    chosen: str


@dataclass(frozen=True)
class Article:
    rule: Rule
    settings: Sequence[Setting]
    actions: Sequence[Action]
    tables: Sequence[Table]

    def mentions(self, words: Sequence[str]) -> bool:
        text = _plain(" ".join(self._texts()))
        return all(word in text for word in words)

    def _texts(self) -> Iterator[str]:
        rule = self.rule
        yield from (rule.title, rule.section, rule.text)
        yield from (f"{Mark.RULING} {text}" for text in rule.rulings)
        yield from (f"{Mark.UNVERIFIED} {text}" for text in rule.unverified)
        yield from (f"{Mark.SETTING} {each.label} {each.chosen}" for each in self.settings)
        yield from (f"{each.label} {each.cost} {each.help}" for each in self.actions)
        for each in self.tables:
            yield from (each.title, *each.headings, *map(" ".join, each.rows))


def article(system: System, rule: Rule) -> Article:
    fields = (system.setting_fields[key] for key in rule.settings)
    return Article(
        rule,
        [Setting(field.key, field.label, field.show(system.settings[field.key])) for field in fields],
        [system.fighting.actions[name] for name in rule.actions],
        _tables(system, rule.key),
    )


def articles(system: System, search: str = "") -> list[Article]:
    """In reading order. Every word of `search` has to be somewhere in an article."""
    words = list(set(_plain(search).split()))
    every = (article(system, rule) for rule in rules_in(system.key).values())
    return [each for each in every if each.mentions(words)]


def _tables(system: System, key: str) -> Sequence[Table]:
    if key == KNOWN_CONDITIONS:
        return [_glossary("Condition", {name: known.reminder for name, known in system.conditions.items()})]
    if key == "item_traits":
        return [_glossary("Trait", system.traits)]
    return system.tables.get(key, ())


def _glossary(term: str, meanings: Mapping[str, str]) -> Table:
    rows = ((name.replace("_", " "), meanings[name]) for name in sorted(meanings))
    return table(f"{term}s", (term, "What it means"), rows)


def _plain(text: str) -> str:
    return text.casefold().translate(_AS_TYPED)
