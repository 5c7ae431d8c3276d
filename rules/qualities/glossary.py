"""Every quality that a campaign knows, set out for reading."""

from dataclasses import dataclass
from functools import lru_cache

from rules.alphabet import alphabetical
from rules.qualities.doubts import doubts
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Quality, Sort, Takes
from rules.qualities.wording import SORTS, in_words, mark_of


@dataclass(frozen=True)
class Definition:
    quality: Quality
    words: tuple[str, ...]
    # Parts of a campaign's own that have stopped working, as when what they name has been deleted.
    problems: tuple[str, ...] = ()

    def __str__(self) -> str:
        """All that a search looks through."""
        return " ".join([*self.cells, self.sort, *self.quality.aliases])

    @property
    def title(self) -> str:
        name, takes = self.quality.name, self.quality.takes
        return name if takes == Takes.NOTHING else f"{name} ({takes})"

    @property
    def group(self) -> str:
        return SORTS[self.quality.sort].many

    @property
    def sort(self) -> str:
        return SORTS[self.quality.sort].one

    @property
    def automated(self) -> bool:
        return self.quality.automated

    @property
    def mark(self) -> str:
        return mark_of(self.automated)

    @property
    def cells(self) -> tuple[str, str, str]:
        return self.title, self.mark + ", unverified" * self.quality.unverified, self.text

    @property
    def text(self) -> str:
        """A game's reminder already says all that its parts do."""
        reminder = self.quality.reminder
        return reminder if reminder and not self.quality.house else " ".join([*self.words, reminder]).strip()


@lru_cache(maxsize=64)
def glossary(lexicon: Lexicon) -> tuple[Definition, ...]:
    """By sort, and then by name."""
    sorts = list(Sort)
    listed = sorted(lexicon.qualities.values(), key=lambda q: (sorts.index(q.sort), alphabetical(q.name)))
    return tuple(
        Definition(
            each, tuple(in_words(each, lexicon)), tuple(doubts(each, lexicon).values()) if each.house else ()
        )
        for each in listed
    )
