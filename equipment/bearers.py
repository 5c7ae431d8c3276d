"""Whatever in a campaign names a quality. It can be a hidden character's, so it is for the GM alone."""

from collections.abc import Iterable, Iterator

from campaign.models import Campaign, Talent
from equipment.models import CatalogueEntry, Item
from rules.alphabet import alphabetical
from rules.gear import Gear, Kind
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Quality
from rules.qualities.vocabulary import WEAPON_HAS
from rules.sheet import TalentKind

MOST_NAMED = 5


def bearers(campaign: Campaign, lexicon: Lexicon, key: str) -> set[str]:
    """Such as "Kael’s Lasgun" and "Lasgun in the armoury"."""
    talents = Talent.objects.filter(character__campaign=campaign, kind=TalentKind.TALENT)
    return {
        *_gear(campaign, lexicon, key),
        *(
            f"{owner}’s {name}"
            for owner, name in talents.values_list("character__name", "name")
            if (rated := lexicon.talent(name)) and rated.key == key
        ),
        *(
            f"the quality {each.name}"
            for each in lexicon.qualities.values()
            if each.key != key and key in _named_by(each, lexicon)
        ),
    }


def listed(names: Iterable[str]) -> str:
    every = sorted(names, key=alphabetical)
    rest = len(every) - MOST_NAMED
    return ", ".join(every[:MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")


def _gear(campaign: Campaign, lexicon: Lexicon, key: str) -> Iterator[str]:
    def has_it(name: str, kind: str, traits: list[str]) -> bool:
        return lexicon.of_gear(Gear("", name, Kind(kind), traits=frozenset(traits))).has(key)

    items = Item.objects.filter(campaign=campaign)
    for name, kind, traits, owner in items.values_list("name", "kind", "traits", "character__name"):
        if has_it(name, kind, traits):
            yield f"{owner}’s {name}" if owner else f"{name} in a stash"
    for name, kind, traits in CatalogueEntry.objects.filter(campaign=campaign).values_list(
        "name", "kind", "traits"
    ):
        if has_it(name, kind, traits):
            yield f"{name} in the armoury"


def _named_by(quality: Quality, lexicon: Lexicon) -> set[str]:
    asked = (lexicon.meant(each.argument, personal=each.word != WEAPON_HAS) for each in quality.checks)
    return {each.key for each in (*asked, *(lexicon.word(grant.word) for grant in quality.grants)) if each}
