"""Every quality that a campaign knows, and what the words on an item or a sheet mean."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rules.gear import NEVER_A_MOD, Gear, Kind
from rules.qualities.quality import WRITTEN, Quality, Rated, Sort, Takes
from rules.qualities.vocabulary import Moment, Vocabulary
from rules.sheet import Sheet, Talent, TalentKind
from rules.spelling import key_of

_RATED = re.compile(r"(?P<rest>.*?)(?:_?x?(?P<rating>[0-9]{1,3})m?)?")
# "Man-stopper rounds" is the Man-stopper ammunition.
_PACKAGING = re.compile(r"_(?:rounds?|bullets?|shells?|bolts?|charges?|(?:charge_)?packs?|ammo|ammunition)$")
_REMEMBERED = 4096


@dataclass(frozen=True)
class Qualities:
    """What an item or a character has. Of two with one name, the stronger stands."""

    known: tuple[Rated, ...] = ()
    # Words that mean nothing to the rules.
    unknown: tuple[str, ...] = ()

    def __iter__(self) -> Iterator[Rated]:
        return iter(self.known)

    def get(self, key: str) -> Rated | None:
        return self._by_word.get(key)

    def has(self, *keys: str) -> bool:
        """Any of them. A key may name a kind too: `resistance_heat`."""
        return not self._by_word.keys().isdisjoint(keys)

    def rating(self, key: str) -> int:
        """0 if they lack it."""
        return found.number if (found := self.get(key)) else 0

    def have_a_rider(self, occasion: str) -> bool:
        """Whatever its checks."""
        return any(rider.on == occasion for each in self.known for rider in each.quality.riders)

    @cached_property
    def give_any(self) -> bool:
        return any(each.quality.grants for each in self.known)

    def with_those_of(self, weapons: Iterable["Qualities"]) -> "Qualities":
        """One attack asks for this dozens of times, so the answer is kept."""
        held = [rated for each in weapons for rated in each]
        if (words := tuple(each.word for each in held)) not in self._joined:
            self._joined[words] = Qualities.among([*held, *self.known])
        return self._joined[words]

    @cached_property
    def _joined(self) -> dict[tuple[str, ...], "Qualities"]:
        return {}

    @cached_property
    def _by_word(self) -> dict[str, Rated]:
        return {word: each for each in self.known for word in (each.key, f"{each.key}_{each.kind}")}

    @classmethod
    def among(cls, found: Iterable[Rated], unknown: Iterable[str] = ()) -> "Qualities":
        best = {(each.key, each.kind): each for each in sorted(found, key=lambda each: each.strength)}
        return cls(tuple(sorted(best.values(), key=lambda each: each.label)), tuple(unknown))


class Lexicon:
    def __init__(self, vocabulary: Vocabulary, qualities: Sequence[Quality]) -> None:
        """A later quality takes the place of an earlier one, so a campaign's own come last."""
        self.vocabulary = vocabulary
        self.qualities = {each.key: each for each in qualities}
        self._names = {
            (each.sort.personal, squeezed(name)): each
            for each in (self.qualities[listed.key] for listed in qualities)
            for name in (each.name, *each.aliases, each.key)
        }
        self._from_profile = [each for each in self.qualities.values() if each.in_profile or each.implied_by]
        self._profile_keys = sorted(
            {key for q in self._from_profile for key in (q.in_profile, *q.implied_by)}
        )
        self._from_stats = [Rated(each) for each in self.qualities.values() if each.from_stat]
        # Every attack and every sheet reads the same few words again.
        self._read = lru_cache(_REMEMBERED)(self._read_afresh)
        self._of_words = lru_cache(_REMEMBERED)(self._of_words_afresh)

    def with_house(self, house: Sequence[Quality]) -> "Lexicon":
        """With a campaign's own too. One that has the name of another takes its place."""
        return Lexicon(self.vocabulary, [*self.qualities.values(), *map(self._in_place, house)])

    def namesake(self, quality: Quality) -> Quality | None:
        """The one that goes by its name, however that is spelt."""
        name, personal = squeezed(quality.name), quality.sort.personal
        return self._names.get((personal, name)) or self._names.get((not personal, name))

    def _in_place(self, quality: Quality) -> Quality:
        """It keeps what only a game's data can say, so that whatever asked for the other finds it."""
        if not (other := self.namesake(quality)):
            return quality
        return replace(
            other,
            **{name: getattr(quality, name) for name in (*WRITTEN, "house")},
            aliases=(other.name, *other.aliases),
            kinds=other.kinds if other.sort == quality.sort else (),
            unverified=False,
        )

    def word(self, written: str) -> Rated | None:
        """One of an item's traits. An item can give its bearer a talent, too."""
        return self._read(written, False) or self._read(written, True)

    def talent(self, name: str) -> Rated | None:
        return self._read(name, True)

    def meant(self, written: str, *, personal: bool = False) -> Rated | None:
        """What a check names. A weapon and a creature can have different qualities of one name."""
        return (self.talent(written) if personal else None) or self.word(written)

    def key(self, written: str, *, personal: bool = False) -> str:
        return found.word if (found := self.meant(written, personal=personal)) else written

    def of_talent(self, talent: Talent) -> Rated | None:
        return self.talent(talent.name) if talent.kind == TalentKind.TALENT else None

    def of_gear(self, item: Gear) -> Qualities:
        """From its traits and its profile. A mod or a kind of ammunition is known by its name, too."""
        name = "" if item.kind in (Kind.WEAPON, Kind.ARMOUR) else item.name
        return self._of_words(item.traits, name, item.kind, tuple(map(item.profile.get, self._profile_keys)))

    def of_sheet(self, sheet: Sheet) -> Qualities:
        """Their talents, and whatever they have from gear other than weapons."""
        if self not in sheet.qualities:
            talents = filter(None, map(self.of_talent, sheet.talents))
            worn = (rated for item in self.worn_by(sheet) for rated in self.lent_by(item))
            implied = (each for each in self._from_stats if sheet.stats.get(each.quality.from_stat))
            sheet.qualities[self] = Qualities.among([*implied, *talents, *worn])
        found: Qualities = sheet.qualities[self]
        return found

    def worn_by(self, sheet: Sheet) -> list[Gear]:
        """The gear that helps them whichever weapon they use."""
        helping = (each for each in sheet.gear if each.kind != Kind.WEAPON and each.in_effect)
        return [each for each in helping if sheet.within_reach(each) and not self.is_for_a_weapon(each)]

    def lent_by(self, item: Gear) -> list[Rated]:
        return [each for each in self.of_gear(item) if each.quality.sort != Sort.WEAPON]

    def is_for_a_weapon(self, item: Gear) -> bool:
        """A mod or ammunition, which does nothing until it is fitted or loaded."""
        if item.kind in (Kind.WEAPON, Kind.ARMOUR) or item.mods:
            return False
        if item.fitted_to or item.kind == Kind.MOD or (item.kind == Kind.CONSUMABLE and item.ammunition):
            return True
        return any(each.quality.sort in (Sort.MOD, Sort.AMMUNITION) for each in self.of_gear(item))

    def is_a_mod(self, item: Gear) -> bool:
        """By its kind or its name, or because somebody has fitted it."""
        if item.kind in NEVER_A_MOD:
            return False
        named = any(each.quality.sort == Sort.MOD for each in self.of_gear(item))
        return bool(named or item.fitted_to or item.kind == Kind.MOD)

    def is_upkeep(self, target: str) -> bool:
        return target in self.vocabulary.targets and self.vocabulary.targets[target].moment == Moment.UPKEEP

    @cached_property
    def standing(self) -> frozenset[str]:
        """The keys of those that change an item or a sheet, and not only an attack."""

        def stands(quality: Quality) -> bool:
            targets = (line.target for line in quality.lines)
            on_sheet = any(each in self.vocabulary.stats or self.is_upkeep(each) for each in targets)
            return bool(on_sheet or quality.grants or quality.in_profile)

        return frozenset(key for key, each in self.qualities.items() if stands(each))

    @cached_property
    def conditions(self) -> frozenset[str]:
        """Those that some rule can give."""
        given = (rider.condition for each in self.qualities.values() for rider in each.riders)
        return frozenset(filter(None, (*self.vocabulary.conditions, *given)))

    @cached_property
    def on_the_sheet(self) -> frozenset[str]:
        """The keys of those that change a stat, or that may give one that does."""
        return frozenset(
            key
            for key, each in self.qualities.items()
            if each.grants or any(line.target in self.vocabulary.stats for line in each.lines)
        )

    def _of_words_afresh(
        self, words: frozenset[str], name: str, kind: Kind, figures: tuple[object, ...]
    ) -> Qualities:
        read = {word: self.word(word) for word in sorted(words)}
        found = [
            *filter(None, read.values()),
            *self._implied(kind, dict(zip(self._profile_keys, figures, strict=True))),
        ]
        named = self._read(name, False) or self._read(_PACKAGING.sub("", key_of(name)), False)
        if named and named.quality.sort in (Sort.MOD, Sort.AMMUNITION):
            found.append(named)
        return Qualities.among(found, (word for word, rated in read.items() if not rated))

    def _implied(self, kind: Kind, profile: dict[str, object]) -> Iterator[Rated]:
        for quality in (each for each in self._from_profile if kind in each.kinds or not each.kinds):
            if isinstance(rating := profile.get(quality.in_profile), int) and rating:
                yield Rated(quality, rating)
            elif quality.implied_by and quality.implied_by.items() <= profile.items():
                yield Rated(quality)

    def _read_afresh(self, written: str, personal: bool) -> Rated | None:
        """The longest name that it starts with, if the rest is what that quality takes."""
        words = key_of(written)
        if whole := self._names.get((personal, squeezed(words))):
            return Rated(whole)
        match = _RATED.fullmatch(words)
        assert match
        parts, rating = match["rest"].split("_"), int(match["rating"]) if match["rating"] else None
        for length in range(len(parts), 0, -1):
            quality, kind = self._names.get((personal, "".join(parts[:length]))), "_".join(parts[length:])
            if quality and (quality.takes == Takes.KIND or (quality.takes == Takes.RATING and not kind)):
                return Rated(quality, rating, kind)
        return None


def squeezed(name: str) -> str:
    """Twin-linked, twin linked and twinlinked are one word."""
    return key_of(name).replace("_", "")
