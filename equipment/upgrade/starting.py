"""What bringing a campaign's starting entries up to date would do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from campaign.models import Campaign
from campaign.services.edits import differences
from equipment.models import CatalogueEntry, Item
from equipment.models.items import FIGURES
from equipment.upgrade.shipped import (
    LISTING,
    entry_digest,
    figures_digest,
    first_slugs,
    starting_entries,
    was_shipped,
)
from rules.system import System


@dataclass(frozen=True)
class Revision:
    entry: CatalogueEntry
    values: dict[str, Any]
    # Each difference, in words.
    changes: list[str]


class Restocking:
    def __init__(self, campaign: Campaign, rules: System) -> None:
        self._campaign, self._rules = campaign, rules
        self.today = starting_entries(rules)
        self._entries = list(campaign.catalogue.filter(slug__in=self.today))

    @cached_property
    def stocked(self) -> set[str]:
        """The slugs that it has ever been given. One of these that it lacks was deleted."""
        return set(self._campaign.stocked_with or first_slugs(self._rules))

    @cached_property
    def added(self) -> list[CatalogueEntry]:
        """Not where the GM has already made one of that slug or name."""
        taken = self.stocked | {each.slug for each in self._entries}
        if not (new := [each for slug, each in self.today.items() if slug not in taken]):
            return []
        names = {name.casefold() for name in self._campaign.catalogue.values_list("name", flat=True)}
        return [each for each in new if each.name.casefold() not in names]

    @cached_property
    def updated(self) -> list[Revision]:
        return [self._revision(each) for each in self._outdated if self._is_unedited(each)]

    @cached_property
    def kept(self) -> list[CatalogueEntry]:
        """Those that differ from today's, and were edited or retired."""
        return [each for each in self._outdated if not self._is_unedited(each)]

    @cached_property
    def copies(self) -> list[Item]:
        """Unedited items whose entry is, or is about to be, today's."""
        current = {each.slug for each in self._entries if not each.retired} - {e.slug for e in self.kept}
        latest = {slug: figures_digest(self._rules, self.today[slug]) for slug in current}
        items = self._campaign.items.filter(catalogue__in=current).select_related("character", "side")
        return [
            item
            for item in items
            if (digest := figures_digest(self._rules, item)) != latest[item.catalogue]
            and was_shipped(self._rules, item.catalogue, digest)
        ]

    @cached_property
    def _outdated(self) -> list[CatalogueEntry]:
        rules = self._rules
        return [e for e in self._entries if entry_digest(rules, e) != entry_digest(rules, self.today[e.slug])]

    def _is_unedited(self, entry: CatalogueEntry) -> bool:
        return not entry.retired and was_shipped(self._rules, entry.slug, entry_digest(self._rules, entry))

    def _revision(self, entry: CatalogueEntry) -> Revision:
        new = self.today[entry.slug]
        names = [name for name in (*FIGURES, *LISTING) if getattr(new, name) != getattr(entry, name)]
        changes = [line for name in names for line in self._differences(entry, new, name)]
        return Revision(entry, {name: getattr(new, name) for name in names}, changes)

    def _differences(self, old: CatalogueEntry, new: CatalogueEntry, name: str) -> list[str]:
        if name != "traits":
            return differences(new, name, getattr(old, name), {"profile": self._rules.profile})
        was, now = (
            {each.label for each in map(self._rules.lexicon.word, e.traits) if each} for e in (old, new)
        )
        moved = {"Gains": now - was, "Loses": was - now}
        return [f"{verb} {', '.join(sorted(labels))}" for verb, labels in moved.items() if labels]
