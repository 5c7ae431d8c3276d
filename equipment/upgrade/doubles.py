"""Modifiers that a GM may have typed to stand in for a word that the rules now play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaign.models import Campaign, Talent
from equipment.models import CatalogueEntry, Item
from equipment.upgrade.shipped import always_played, figures_digest, starting_entries, was_shipped
from rules.qualities.quality import Rated
from rules.system import System


@dataclass(frozen=True)
class Double:
    row: Talent | Item | CatalogueEntry
    # "talent", "item" or "entry".
    kind: str
    title: str
    qualities: list[str]
    modifiers: list[str]


def doubles(campaign: Campaign, rules: System) -> Iterator[Double]:
    played_before = always_played(rules)
    for row, kind, title, qualities in _with_modifiers(campaign, rules):
        new = [each for each in qualities if each.key not in played_before]
        pairs = [
            (rated.label, modifier.describe(rules.modifier_targets))
            for rated in new
            for modifier in row.frozen_modifiers
            if _may_double(rules, rated, modifier.target)
        ]
        if pairs:
            labels, modifiers = (list(dict.fromkeys(each)) for each in zip(*pairs, strict=True))
            yield Double(row, kind, title, labels, modifiers)


def _may_double(rules: System, rated: Rated, target: str) -> bool:
    """What it does in an attack could have been imitated with any stat. What it adds to a stat could not."""
    quality, lexicon = rated.quality, rules.lexicon
    targets = {line.target for line in quality.lines if not lexicon.is_upkeep(line.target)}
    in_a_fight = quality.coded or quality.grants or not targets <= rules.sheet_targets.keys()
    return rated.automated and not quality.house and bool(in_a_fight or target in targets)


def _with_modifiers(
    campaign: Campaign, rules: System
) -> Iterator[tuple[Talent | Item | CatalogueEntry, str, str, Iterable[Rated]]]:
    lexicon, today = rules.lexicon, starting_entries(rules)

    def by_hand(row: Item | CatalogueEntry, slug: str) -> bool:
        ours = slug in today and row.modifiers == today[slug].modifiers
        return not ours and not was_shipped(rules, slug, figures_digest(rules, row))

    talents = Talent.objects.filter(character__campaign=campaign).select_related("character")
    for talent in talents.exclude(modifiers=[]):
        if rated := lexicon.of_talent(talent.frozen(rules)):
            yield talent, "talent", f"{talent.character}’s {talent}", [rated]
    for item in campaign.items.exclude(modifiers=[]).select_related("character", "side"):
        if by_hand(item, item.catalogue):
            yield item, "item", item.title, lexicon.of_gear(item.gear)
    for entry in campaign.catalogue.exclude(modifiers=[]):
        if by_hand(entry, entry.slug):
            yield entry, "entry", f"{entry} (catalogue)", lexicon.of_gear(entry.gear)
