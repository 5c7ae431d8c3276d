"""Qualities and talents as a reader meets them: each with its name, its mark and what it does."""

from dataclasses import dataclass, replace

from rules.gear import STRUCTURAL_TRAITS, Gear
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Rated, Sort, Takes
from rules.qualities.reminders import as_typed, is_automated
from rules.qualities.wording import in_words, mark_of
from rules.sheet import Talent
from rules.spelling import key_of

UNKNOWN = "Not known to this game, so it is left to the table."


@dataclass(frozen=True)
class Explanation:
    # As an item stores it.
    word: str
    label: str
    text: str
    automated: bool
    known: bool = True

    @property
    def mark(self) -> str:
        return mark_of(self.automated)


def explain(lexicon: Lexicon, rated: Rated) -> Explanation:
    offer = explain_offer(lexicon, rated)
    if rated.quality.takes != Takes.RATING or rated.rating is not None:
        return offer
    unrated = "does nothing" if rated.lacks_rating else f"counts as {rated.number}"
    return replace(
        offer, text=f"{offer.text} Without a rating, it {unrated}.".strip(), automated=rated.automated
    )


def explain_offer(lexicon: Lexicon, rated: Rated) -> Explanation:
    """One that is only suggested, and will be given its rating once it is picked."""
    does = rated.quality.reminder or " ".join(in_words(rated.quality, lexicon))
    return Explanation(rated.word, rated.label, does, rated.quality.automated)


def explain_word(lexicon: Lexicon, word: str) -> Explanation:
    if rated := lexicon.word(word):
        return explain(lexicon, rated)
    return Explanation(word, as_typed(word), UNKNOWN, automated=False, known=False)


def explain_gear(lexicon: Lexicon, item: Gear) -> list[Explanation]:
    """With those that its profile or its name gives it."""
    qualities = lexicon.of_gear(item)
    known = sorted(qualities, key=lambda each: each.key in STRUCTURAL_TRAITS)
    return [
        *(explain(lexicon, each) for each in known),
        *(explain_word(lexicon, each) for each in qualities.unknown),
    ]


def worth_listing(lexicon: Lexicon, item: Gear) -> tuple[Explanation, ...]:
    """For a row, whose name and profile have said the rest."""
    name = f"_{key_of(item.name)}_"
    said = {
        each.word
        for each in lexicon.of_gear(item)
        if each.key in STRUCTURAL_TRAITS
        or (each.automated and (f"_{each.word}_" in name or _is_in_profile(each, item)))
    }
    return tuple(each for each in explain_gear(lexicon, item) if each.word not in said)


def gist(lexicon: Lexicon, item: Gear) -> list[str]:
    """What a mod or special rounds will do, since their name is all that their row would say."""
    if not lexicon.is_for_a_weapon(item):
        return []
    for_a_weapon = (
        each for each in lexicon.of_gear(item) if each.quality.sort in (Sort.MOD, Sort.AMMUNITION)
    )
    return [explain(lexicon, each).text for each in for_a_weapon]


def explain_talent(lexicon: Lexicon, talent: Talent) -> Explanation:
    """One that the game does not know has only its own modifiers and reminder to show."""
    automated = is_automated(lexicon, talent)
    if not (rated := lexicon.of_talent(talent)):
        return Explanation(key_of(talent.name), talent.name, "", automated, known=False)
    return Explanation(rated.word, rated.label, explain(lexicon, rated).text, automated)


def spelled_out(lexicon: Lexicon, word: str) -> str:
    """`proven_3` is Proven (3). What it gives is stored as the same word again."""
    label = explain_word(lexicon, word).label
    return next((each for each in (label, as_typed(word)) if key_of(each) == word), word)


def _is_in_profile(rated: Rated, item: Gear) -> bool:
    quality = rated.quality
    implied = bool(quality.implied_by) and quality.implied_by.items() <= item.profile.items()
    return implied or quality.in_profile in item.profile
