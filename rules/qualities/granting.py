"""Qualities that give an item other qualities, or take them away."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from types import MappingProxyType

from rules.gear import Gear
from rules.qualities.lexicon import Lexicon, Qualities
from rules.qualities.quality import Grant, Rated, Takes


def granted(
    lexicon: Lexicon, item: Gear, applies: Callable[[Rated, Grant], bool], also: Iterable[Rated] = ()
) -> Gear:
    """After its own grants, those of `also`, and those of whatever they bring. Taking away wins."""
    own = lexicon.of_gear(item)
    giving, added, removed = [*own, *also], [], set()
    for rated in giving:
        for grant in rated.quality.grants:
            if not (rated.automated and applies(rated, grant) and (other := lexicon.word(grant.word))):
                continue
            if rated.quality.sort.personal and other.quality.beyond_talents:
                continue
            if grant.removes:
                removed.add(other.key)
                continue
            # With no rating of its own, it passes on the giver's.
            if other.rating is None and other.quality.takes == rated.quality.takes == Takes.RATING:
                other = replace(other, rating=rated.rating)
            if other not in added:
                added.append(other)
                giving.append(other)
    kept = Qualities.among(each for each in (*own, *added) if each.key not in removed)
    return _with(lexicon, item, own, kept)


def _with(lexicon: Lexicon, item: Gear, own: Qualities, kept: Qualities) -> Gear:
    """A rating that the profile can hold too is the same in both."""
    rated = {
        each.quality.in_profile: kept.rating(each.key) for each in (*own, *kept) if each.quality.in_profile
    }
    if kept.known == own.known and all(item.profile.get(key, 0) == value for key, value in rated.items()):
        return item
    words = {word for word in item.traits if not (each := lexicon.word(word)) or each in kept.known}
    profile = {key: value for key, value in {**item.profile, **rated}.items() if value or key not in rated}
    return replace(
        item,
        traits=frozenset(words.union(each.word for each in kept if each not in own.known)),
        profile=MappingProxyType(profile),
    )
