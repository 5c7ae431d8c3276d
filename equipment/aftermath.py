"""What a game leaves to be done: which gear was in play, and which of it has yet to test."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import OuterRef, Subquery

from campaign.models import Campaign, Game, GameStatus
from equipment.models import Downtime, FaultTest, Item
from rules.faults import must_test


@dataclass(frozen=True)
class Aftermath:
    game: Game

    @cached_property
    def roster(self) -> set[str]:
        return set(self._sides)

    @cached_property
    def _sides(self) -> dict[str, str]:
        """The side of each character on the roster."""
        return dict(self.game.appearances.values_list("character_id", "character__side_id"))

    @cached_property
    def downtimes(self) -> dict[str, Downtime]:
        return {downtime.side_id: downtime for downtime in self.game.downtimes.all()}

    @cached_property
    def tests(self) -> dict[str, FaultTest]:
        return {test.item_id: test for test in FaultTest.objects.filter(downtime__game=self.game)}

    def downtime_of(self, item: Item) -> Downtime | None:
        """Loot comes under the switches of the side that now holds it, if that side took part."""
        if item.on_a_throwaway:
            return None
        bearers_side = self._sides.get(_bearer(item), "")
        return self.downtimes.get(item.holder_side_id) or self.downtimes.get(bearers_side)

    def in_play(self, item: Item) -> bool:
        """Handing an item to someone who sat the game out does not spare it."""
        if bearer := _bearer(item):
            assert self.game.ended_at
            return bearer in self.roster and (item.used or item.created_at <= self.game.ended_at)
        return item.used

    def pending(self, items: Iterable[Item]) -> list[Item]:
        """Those of them that must still take a fault test, each holder's together."""
        if self.game.status != GameStatus.MAINTENANCE:
            return []
        due = [
            item
            for item in items
            if item.used
            and must_test(item.gear)
            and (downtime := self.downtime_of(item))
            and downtime.fault_tests
            and self.in_play(item)
            and item.id not in self.tests
        ]
        return by_holder(due)


def _bearer(item: Item) -> str:
    """Who had it during the game; empty if it lay in a stash."""
    return item.used_by_id or item.keeper_id or ""


def by_holder(items: Iterable[Item]) -> list[Item]:
    """Characters in their usual order, then the stashes."""
    return sorted(
        items,
        key=lambda item: (
            not item.character_id,
            item.holder.created_at,
            item.holder.id,
            item.created_at,
            item.id,
        ),
    )


def latest_downtimes(campaign: Campaign) -> dict[str, Downtime]:
    """For each side, its circumstances since the last game that it took part in."""
    latest = Downtime.objects.filter(side=OuterRef("side")).order_by("-game__number").values("id")[:1]
    return {
        each.side_id: each for each in Downtime.objects.filter(side__campaign=campaign, id=Subquery(latest))
    }
