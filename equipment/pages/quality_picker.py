"""An item's qualities in its form: chips for those that it has, and a box in which to type more."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.pages.forms import is_preview
from equipment.services.figures import split_traits
from rules.gear import Kind
from rules.qualities.explanations import Explanation, explain_offer, explain_word
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Rated, Takes
from rules.qualities.suggestions import begins, bracketed, for_gear
from rules.spelling import key_of

CHOSEN, TYPED = "traits", "other_traits"


class Words(forms.MultipleChoiceField):
    """Any word will do. It counts as ticks, so that two people's changes are put together."""

    widget = forms.MultipleHiddenInput

    def valid_value(self, value: Any) -> bool:
        return True


@dataclass(frozen=True)
class Chip:
    word: str
    quality: Explanation
    name: str
    takes: Takes = Takes.NOTHING
    bracket: str = ""
    # It has just been added, and its brackets are empty.
    asks: bool = False


@dataclass
class Picker:
    lexicon: Lexicon
    # What is wrong with each rating that could not be read, by its chip's word.
    problems: dict[str, str] = field(default_factory=dict)
    _added: list[str] = field(default_factory=list)

    def as_meant(self, sent: QueryDict) -> QueryDict:
        """With each chip's rating in its word, and after any tap on a suggestion, Add or Remove."""
        data = sent.copy()
        if CHOSEN not in sent and TYPED not in sent:
            return data
        kept = (word for word in sent.getlist(CHOSEN) if word != sent.get("remove"))
        words = [self._rerated(word, data) for word in kept]
        if is_preview(sent) and "add" in sent:
            self._added, data[TYPED] = self._to_add(sent), ""
        data.setlist(CHOSEN, self.joined(words, self._added))
        return data

    def joined(self, words: Iterable[str], more: Iterable[str]) -> list[str]:
        """Proven (4) takes the place of Proven (3)."""
        added = {self._identity(word): word for word in filter(None, map(key_of, more))}
        replaced = (added.get(self._identity(word), word) for word in words)
        return list(dict.fromkeys([*replaced, *added.values()]))

    def chips(self, words: Iterable[str], data: Any) -> list[Chip]:
        return [self._chip(word, data) for word in words]

    def suggestions(self, kind: Kind, typed: str, chosen: Iterable[str]) -> list[Explanation]:
        """For the last in a list."""
        had = set(map(self._identity, chosen))
        found = for_gear(self.lexicon, kind, split_traits(typed)[-1])
        return [explain_offer(self.lexicon, each) for each in found if each.rating or each.key not in had]

    def _chip(self, word: str, data: Any) -> Chip:
        explained = explain_word(self.lexicon, word)
        if not (rated := self.lexicon.word(word)):
            return Chip(word, explained, explained.label)
        typed, quality = data.get(_box(word), rated.bracket), rated.quality
        return Chip(word, explained, quality.name, quality.takes, typed, word in self._added and not typed)

    def _to_add(self, sent: QueryDict) -> list[str]:
        *earlier, last = split_traits(sent.get(TYPED, ""))
        picked = sent.get("add") or (last if earlier else self._completed(last, kind_in(sent.get("kind"))))
        return [key_of(word) for word in [*earlier, picked]]

    def _completed(self, typed: str, kind: Kind) -> str:
        """Enter takes the first suggestion, if they were on their way to it."""
        if self.lexicon.word(typed) or not key_of(typed):
            return typed
        first = for_gear(self.lexicon, kind, typed)[:1]
        return first[0].word if first and begins(first[0].quality, typed) else typed

    def _rerated(self, word: str, data: QueryDict) -> str:
        rated, typed = self.lexicon.word(word), data.get(_box(word))
        if not rated or typed is None:
            return word
        try:
            now = word if typed.strip() == rated.bracket else bracketed(rated.quality, typed).word
        except ValueError as error:
            self.problems[word] = str(error)
            return word
        del data[_box(word)]
        return now

    def _identity(self, word: str) -> str:
        rated = self.lexicon.word(word)
        return Rated(rated.quality, kind=rated.kind).word if rated else word


def kind_in(typed: object) -> Kind:
    return next((kind for kind in Kind if kind == typed), Kind.OTHER)


def _box(word: str) -> str:
    return f"bracket.{word}"
