"""Gear as the pages list it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.models import GameStatus
from campaign.viewer import Viewer
from equipment.models import Item
from rules import supplies
from rules.gear import Gear, Hindrance, Kind
from rules.load import Weighed

MAX_INDENT = 3
KIND_ORDER = sorted(Kind, key=lambda kind: kind == Kind.CONTAINER)
# What equipping and unequipping are called, and what it then is.
WEARING = {
    Kind.WEAPON: ("Equip", "Put away", "in hand"),
    Kind.ARMOUR: ("Wear", "Take off", "worn"),
    Kind.FORCE_FIELD: ("Switch on", "Switch off", "on"),
    Kind.CYBERNETIC: ("Fit", "Remove", "fitted"),
}
ANYTHING_ELSE = ("Equip", "Put away", "equipped")


@dataclass(frozen=True)
class GearRow:
    viewer: Viewer
    item: Item
    gear: Gear
    depth: int = 0

    @property
    def profile(self) -> str:
        return describe(self.viewer, self.gear)

    @property
    def wearing(self) -> tuple[str, str, str]:
        return WEARING.get(self.gear.kind, ANYTHING_ELSE)

    @property
    def reloadable(self) -> bool:
        return bool(self.item.character_id) and supplies.needs_reload(self.gear)

    @property
    def spendable(self) -> bool:
        return supplies.is_supply(self.gear) and not supplies.shortage(self.gear, 1)

    @property
    def markable(self) -> bool:
        game = self.viewer.game
        return bool(
            game and game.is_open and self.item.tracked_singly and not self.gear.used and self.gear.usable
        )

    @property
    def quick_action(self) -> str:
        """The one thing most likely to be wanted next."""
        gear, game = self.gear, self.viewer.game
        playing = game is not None and game.status == GameStatus.PLAYING
        is_ammunition = gear.kind == Kind.CONSUMABLE and gear.ammunition
        # A lone key or ledger can be spent, but one tap on "Use" should not do away with it.
        is_keepsake = gear.kind == Kind.OTHER and gear.quantity == 1 and not gear.charges
        offers = {
            "repair": gear.broken and not playing,
            "reload": self.reloadable
            and (gear.charges_left == 0 or Hindrance.OUT_OF_AMMO in gear.hindrances),
            "equip": self.item.character_id and gear.usable and not gear.equipped and wants_equipping(gear),
            "fire": playing and self.spendable and gear.kind == Kind.WEAPON and gear.charges,
            "spend": playing and self.spendable and not is_ammunition and not is_keepsake,
            "use": playing and self.markable,
        }
        return next(filter(offers.get, offers), "")


def wants_equipping(gear: Gear) -> bool:
    return gear.kind in WEARING and "grenade" not in gear.traits


def describe(viewer: Viewer, gear: Gear) -> str:
    rules = viewer.rules
    effects = (modifier.describe(rules.modifier_targets) for modifier in gear.modifiers)
    return " · ".join(filter(None, (rules.describe(gear), *effects)))


def gear_rows(viewer: Viewer, items: Iterable[Item], weighed: Sequence[Weighed]) -> list[GearRow]:
    """Each container is followed by its contents, and the loose gear is sorted by kind."""
    by_id = {item.id: item for item in items}
    groups: list[list[GearRow]] = []
    for line in weighed:
        if not line.depth:
            groups.append([])
        groups[-1].append(GearRow(viewer, by_id[line.gear.id], line.gear, min(line.depth, MAX_INDENT)))
    groups.sort(key=lambda group: KIND_ORDER.index(group[0].gear.kind))
    return [row for group in groups for row in group]
