"""Looking for what a player typed in a piece of text, and quoting the place where it was found."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import groupby

from rules.alphabet import fold
from rules.fields import Mark

MAX_WORDS = 12
# In characters: how long an excerpt is, and how much of it comes before the first word found.
EXCERPT, LEAD_IN = 150, 45
# Fewer letters than this are not looked for inside longer words, or taken for the start of a synonym.
ENOUGH_LETTERS = 5


@dataclass(frozen=True)
class Run:
    """A stretch of text that is highlighted, or is not."""

    text: str
    found: bool = False


@dataclass(frozen=True)
class Word:
    """A word of a search, or a phrase that has synonyms."""

    typed: str
    # At the start of a word, in any form, or as a synonym.
    pattern: re.Pattern[str]

    def starts_in(self, text: str) -> int:
        """How many times."""
        return len(self.pattern.findall(fold(text)))

    def is_in(self, text: str) -> bool:
        return bool(self.spans(fold(text)))

    def spans(self, folded: str) -> list[tuple[int, int]]:
        matches = list(self.pattern.finditer(folded))
        if not matches and len(self.typed) >= ENOUGH_LETTERS:
            matches = list(re.finditer(re.escape(self.typed), folded))
        return [match.span() for match in matches]


def words_of(search: str) -> list[Word]:
    phrases = "|".join(usual.replace(" ", r"[\s-]+") for usual in synonyms() if " " in usual)
    matches = re.finditer(rf'(?P<phrase>{phrases})\b|[^\s",;:?!]+', fold(search))
    typed = (re.sub(r"[\s-]+", " ", each[0]) if each["phrase"] else each[0] for each in matches)
    return [Word(each, _pattern(each)) for each in list(dict.fromkeys(typed))[:MAX_WORDS]]


def highlighted(text: str, words: Sequence[Word]) -> list[Run]:
    return _runs(text, _found_in(text, words), 0, len(text))


def excerpt(text: str, words: Sequence[Word]) -> list[Run]:
    """Whole words, from a little before the first that is found."""
    found = _found_in(text, words)
    earliest = min(min(found, default=0) - LEAD_IN, len(text) - EXCERPT)
    start = text.rfind(" ", 0, max(earliest, 0)) + 1
    end = len(text) if (space := text.find(" ", start + EXCERPT)) < 0 else space
    before, after = [Run("… ")] if start else [], [Run(" …")] if text[end:] else []
    return [*before, *_runs(text, found, start, end), *after]


@cache
def synonyms() -> Mapping[str, Sequence[str]]:
    return tomllib.loads(files("rules").joinpath("synonyms.toml").read_text("utf-8"))


def _pattern(word: str) -> re.Pattern[str]:
    options = [*map(_forms, _synonyms_of(word)), _forms(word), re.escape(word)]
    return re.compile(rf"(?<![a-z])(?:{'|'.join(options)})")


def _synonyms_of(word: str) -> Iterator[str]:
    for usual, ours in synonyms().items():
        is_being_typed = len(word) >= ENOUGH_LETTERS and usual.startswith(word)
        if is_being_typed or re.fullmatch(_forms(word), usual):
            yield from ours


def _forms(word: str) -> str:
    """A pattern for jam, jams, jammed and jamming, given any of them."""
    stem = re.sub(r"(?:ing|ed|es|e|(?<!s)s)$", "", word)
    # A search for "ruling" is for the mark, not for every "rule".
    if len(stem) < 3 or word in list(Mark) or not stem[-1].isalpha():
        return rf"{re.escape(word)}\b"
    stem = re.sub(r"(.)\1$", r"\1", stem)
    return rf"{re.escape(stem)}{stem[-1]}?(?:ing|ed|es|e|s)?\b"


def _found_in(text: str, words: Sequence[Word]) -> set[int]:
    """The places of the characters to highlight. Folding can change a text's length."""
    letters = [fold(character) for character in text]
    places = [place for place, folded in enumerate(letters) for _ in folded]
    spans = (span for word in words for span in word.spans("".join(letters)))
    return {place for start, end in spans for place in places[start:end]}


def _runs(text: str, found: set[int], start: int, end: int) -> list[Run]:
    stretches = groupby(range(start, end), found.__contains__)
    return [Run("".join(text[place] for place in places), marked) for marked, places in stretches]
