"""The reference as one campaign reads it: each rule with its settings, actions and tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.alphabet import fold
from rules.combat.actions import Action
from rules.fields import Mark
from rules.qualities.glossary import Definition, glossary
from rules.reference import KNOWN_CONDITIONS, Rule, rules_in
from rules.searching import Run, Word, excerpt, highlighted, words_of
from rules.system import System
from rules.tables import Table, table

MAX_EXCERPTS = 2
# The key of the rule that lists them.
EVERY_QUALITY = "item_traits"


@dataclass(frozen=True)
class Setting:
    key: str
    label: str
    # The campaign's choice, in words.
    chosen: str


@dataclass(frozen=True)
class Passage:
    # A mark, "action", "quality" or "table". The rule's own text has none.
    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind} {self.text}" if self.kind in list(Mark) else self.text


@dataclass(frozen=True)
class Article:
    rule: Rule
    settings: Sequence[Setting]
    actions: Sequence[Action]
    tables: Sequence[Table]
    # For the rule that lists them. Its tables say the same.
    qualities: Sequence[Definition] = ()

    def mentions(self, words: Sequence[str]) -> bool:
        return self.has(words_of(" ".join(words)))

    def has(self, words: Sequence[Word]) -> bool:
        return all(word.is_in(self._whole) for word in words)

    def passages(self) -> Iterator[Passage]:
        yield Passage("", self.rule.text)
        yield from (Passage(Mark.SETTING, f"{each.label}: {each.chosen}") for each in self.settings)
        yield from (Passage(Mark.RULING, text) for text in self.rule.rulings)
        yield from (Passage(Mark.UNVERIFIED, text) for text in self.rule.unverified)
        for action in self.actions:
            yield Passage("action", " · ".join(filter(None, (action.label, action.cost, action.help))))
        for quality in self.qualities:
            yield Passage(
                Mark.UNVERIFIED if quality.quality.unverified else "quality", " · ".join(quality.cells)
            )
        for each in () if self.qualities else self.tables:
            for row in (*each.rows, [each.title, *each.headings]):
                yield Passage("table", " · ".join(row))

    def rank(self, words: Sequence[Word]) -> tuple[int, ...]:
        """Lower is better: words in the title, then in a setting's or action's name, then how often."""
        title = self.rule.title
        as_typed = sum(word.typed in fold(title) and bool(word.starts_in(title)) for word in words)
        in_title = sum(bool(word.starts_in(title)) for word in words)
        named = sum(bool(word.starts_in(self._names)) for word in words)
        often = (min(word.starts_in(text) for word in words) for text in (self.rule.text, self._whole))
        return -in_title, -as_typed, len(title.split()) if in_title else 0, -named, *(-n for n in often)

    @cached_property
    def _names(self) -> str:
        settings = (f"{each.label} {each.key} {each.key.replace('_', ' ')}" for each in self.settings)
        return "\n".join(
            [*settings, *(each.label for each in self.actions), *(each.title for each in self.qualities)]
        )

    @cached_property
    def _whole(self) -> str:
        return fold("\n".join([self.rule.title, self.rule.section, self._names, *map(str, self.passages())]))


@dataclass(frozen=True)
class Excerpt:
    kind: str
    runs: Sequence[Run]


@dataclass(frozen=True)
class Finding:
    """An article as a search shows it."""

    article: Article
    title: Sequence[Run]
    excerpts: Sequence[Excerpt]


def article(system: System, rule: Rule, search: str = "") -> Article:
    """A search narrows the list of qualities to those that it finds."""
    fields = (system.setting_fields[key] for key in rule.settings)
    qualities = _qualities(system, words_of(search)) if rule.key == EVERY_QUALITY else []
    return Article(
        rule.under(system.settings),
        [Setting(field.key, field.label, field.show(system.settings[field.key])) for field in fields],
        [system.fighting.actions[name] for name in rule.actions],
        _quality_tables(qualities) or _tables(system, rule.key),
        qualities,
    )


def articles(system: System, search: str = "") -> list[Article]:
    """In reading order or, with `search`, best first. Each word, or a synonym, has to be in an article."""
    every = [article(system, rule, search) for rule in rules_in(system.key).values()]
    if not (words := words_of(search)):
        return every
    found = [each for each in every if each.has(words)]
    return found if _mark(words) else sorted(found, key=lambda each: each.rank(words))


def look_up(system: System, search: str) -> list[Finding]:
    words = words_of(search)
    return [
        Finding(each, highlighted(each.rule.title, words), _excerpts(list(each.passages()), words))
        for each in articles(system, search)
    ]


def _mark(words: Sequence[Word]) -> Mark | None:
    """A search for "ruling" alone asks to read every ruling."""
    return next((mark for mark in Mark if [word.typed for word in words] == [mark]), None)


def _excerpts(passages: Sequence[Passage], words: Sequence[Word]) -> list[Excerpt]:
    """As few as show every word, or else the article's opening; and any setting that has one of them."""
    if marked := [each for each in passages if each.kind == _mark(words)]:
        return [Excerpt(each.kind, [Run(each.text)]) for each in marked]
    quoted: list[Passage] = []
    missing = list(words)
    while missing and len(quoted) < MAX_EXCERPTS:
        best = max(passages, key=lambda each: _shown(each, missing))
        if not any(_shown(best, missing)):
            break
        quoted.append(best)
        missing = [word for word in missing if not word.is_in(str(best))]
    settings = (each for each in passages if each.kind == Mark.SETTING and any(_shown(each, words)))
    shown = dict.fromkeys([*(quoted or passages[:1]), *settings])
    return [Excerpt(each.kind, excerpt(each.text, words)) for each in shown]


def _shown(passage: Passage, words: Sequence[Word]) -> tuple[int, int]:
    text = str(passage)
    return sum(bool(word.starts_in(text)) for word in words), sum(word.is_in(text) for word in words)


def _tables(system: System, key: str) -> Sequence[Table]:
    if key == KNOWN_CONDITIONS:
        return [_glossary("Condition", {name: known.reminder for name, known in system.conditions.items()})]
    return system.tables.get(key, ())


def _qualities(system: System, words: Sequence[Word]) -> list[Definition]:
    """Those that are named by the search come first."""
    found = [each for each in glossary(system.lexicon) if all(word.is_in(str(each)) for word in words)]
    return sorted(found, key=lambda each: not all(word.starts_in(each.title) for word in words))


def _quality_tables(qualities: Sequence[Definition]) -> list[Table]:
    return [
        table(
            group, ("Name", "Mark", "What it does"), (each.cells for each in qualities if each.group == group)
        )
        for group in dict.fromkeys(each.group for each in qualities)
    ]


def _glossary(term: str, meanings: Mapping[str, str]) -> Table:
    rows = ((name.replace("_", " "), meanings[name]) for name in sorted(meanings))
    return table(f"{term}s", (term, "What it means"), rows)
