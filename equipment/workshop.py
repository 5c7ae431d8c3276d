"""Gathers what the repair rules need to know, once, for any number of items."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from django.db.models import Q

from campaign.models import Character, GameStatus
from campaign.viewer import Viewer
from equipment.aftermath import latest_downtimes
from equipment.dossiers import Dossier, dossiers
from equipment.models import Downtime, Familiarity, Item, RepairAttempt
from rules.gear import Gear
from rules.repairs import Attempt, Repair, best_first
from rules.sheet import Sheet, Status


class Workshop:
    """The repairers on some sides, as far as the viewer may know them."""

    def __init__(self, viewer: Viewer, side_ids: Iterable[str]) -> None:
        self.viewer = viewer
        self._side_ids = set(side_ids)

    @property
    def closed_because(self) -> str:
        game = self.viewer.game
        return (
            "A game is being played: that must wait until it ends."
            if game and game.status == GameStatus.PLAYING
            else ""
        )

    def options(self, item: Item) -> list[Repair]:
        """Everyone on the item's side, best first, with those who may not try at the end."""
        return best_first([self._repair(item, each.sheet) for each in self.crew(item.holder_side_id)])

    def crew(self, side_id: str) -> list[Dossier]:
        side = (each for each in self._crew.values() if each.character.side_id == side_id)
        return [
            each
            for each in side
            if self.viewer.hears(each.character.audience) and not each.character.throwaway
        ]

    def with_own_tools(self, item: Item) -> list[Repair]:
        """Everyone on the item's side, whatever the side's switches say."""
        gear = item.gear
        return [self._unaided(item, gear, each.sheet) for each in self.crew(item.holder_side_id)]

    def repair(self, item: Item, by: Character) -> Repair:
        return self._repair(item, self._crew[by.id].sheet)

    def character(self, character_id: str) -> Character:
        return self._crew[character_id].character

    def downtime(self, side_id: str) -> Downtime | None:
        return self._downtimes.get(side_id)

    def _repair(self, item: Item, by: Sheet) -> Repair:
        repair = self._unaided(item, item.gear, by)
        if not (downtime := self.downtime(by.side)):
            return repair
        has_tools = repair.has_tools or downtime.tools_at_hand
        return replace(repair, has_tools=has_tools, has_time=downtime.time_for_repairs)

    def _unaided(self, item: Item, gear: Gear, by: Sheet) -> Repair:
        return Repair(
            self.viewer.rules,
            by,
            gear,
            keeper=item.keeper_id,
            attempts=tuple(self._attempts[by.id]),
            knows=self._rulings.get((by.id, item.id)),
            same_side=by.side == item.holder_side_id,
            has_tools=self._has_toolkit(by),
        )

    def _has_toolkit(self, by: Sheet) -> bool:
        # A hidden companion's toolkit would give them away, unless the repairer is hidden too.
        return any(side == by.side and (not hidden or not by.audience) for side, hidden in self._toolkits)

    @cached_property
    def _crew(self) -> dict[str, Dossier]:
        characters = Character.objects.filter(side_id__in=self._side_ids)
        return {each.character.id: each for each in dossiers(self.viewer.rules, characters)}

    @cached_property
    def _toolkits(self) -> set[tuple[str, bool]]:
        active = [each for each in self._crew.values() if each.character.status == Status.ACTIVE]
        stashed = Item.objects.filter(side_id__in=self._side_ids).select_related("side")
        held = [(each.character.side_id, gear) for each in active for gear in each.gear]
        held += [(item.holder_side_id, item.gear) for item in stashed]
        return {(side, not gear.audience) for side, gear in held if "toolkit" in gear.traits and gear.usable}

    @cached_property
    def _downtimes(self) -> dict[str, Downtime]:
        return latest_downtimes(self.viewer.campaign)

    @cached_property
    def _attempts(self) -> dict[str, list[Attempt]]:
        current = Q(pk__in=[])
        for side_id in self._side_ids:
            current |= Q(by__side_id=side_id, downtime=self.downtime(side_id))
        attempts = defaultdict(list)
        for attempt in RepairAttempt.objects.filter(current):
            attempts[attempt.by_id].append(Attempt(attempt.item_id, attempt.keeper_id, attempt.counted))
        return attempts

    @cached_property
    def _rulings(self) -> dict[tuple[str, str], bool]:
        rulings = Familiarity.objects.filter(character__side_id__in=self._side_ids)
        return {(ruling.character_id, ruling.item_id): ruling.knows for ruling in rulings}
