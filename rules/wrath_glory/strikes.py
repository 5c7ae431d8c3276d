"""An attack once its dice are down: whom it hits, and what its spare sixes could buy."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.gear import Gear
from rules.numbers import count
from rules.sheet import Sheet
from rules.wrath_glory import glory
from rules.wrath_glory.pool import ICONS, Throw
from rules.wrath_glory.situations import Declaration
from rules.wrath_glory.stats import members_left
from rules.wrath_glory.weapons import UNARMED, does_damage


@dataclass(frozen=True)
class Hit:
    target: Sheet
    # How many of a mob.
    members: int = 1


@dataclass(frozen=True)
class Strike:
    weapon_id: str
    targets: list[str]
    # One for each target.
    dns: list[int]
    throw: Throw
    declared: Declaration = field(default_factory=Declaration)
    # It is a blast that missed, and the GM has been asked where it lands.
    scattered: bool = False

    @classmethod
    def unpacked(cls, packed: dict[str, Any]) -> Self:
        throw, declared = Throw(**packed["throw"]), Declaration.within(packed)
        return cls(
            packed["weapon_id"],
            packed["targets"],
            packed["dns"],
            throw,
            declared,
            packed.get("scattered", False),
        )

    @property
    def packed(self) -> dict[str, Any]:
        return asdict(self)

    def weapon(self, scene: Scene) -> Gear:
        return scene.item(self.weapon_id) or UNARMED

    def marks(self, scene: Scene) -> list[tuple[Sheet, int]]:
        """Each target who is still there, with their DN."""
        aimed = zip(self.targets, self.dns, strict=True)
        return [(scene.sheets[each], dn) for each, dn in aimed if each in scene.sheets]

    def hits(self, scene: Scene, shifted: int = 0) -> list[Hit]:
        icons = self.throw.icons - shifted * ICONS[6]
        return [
            Hit(target, max(1, min(members_left(target), 1 + icons - dn)))
            for target, dn in self.marks(scene)
            if icons >= dn
        ]


@dataclass(frozen=True)
class Shift:
    """One way to spend the spare sixes."""

    dice: int = 0
    glory: int = 0
    # How many are then hit, counting each member of a mob.
    struck: int = 0

    @property
    def key(self) -> str:
        return f"{self.dice}_and_glory" if self.glory else str(self.dice)

    def label(self, pool: str) -> str:
        bought = [count(self.dice, "more damage die", "more damage dice")] * bool(self.dice)
        return " and ".join(bought + [f"1 {pool}"] * self.glory) or "Nothing"

    def outdoes(self, other: "Shift") -> bool:
        no_worse = self.dice >= other.dice and self.glory >= other.glory and self.struck >= other.struck
        return no_worse and self != other


def shifts(play: Play, strike: Strike) -> list[Shift]:
    """Every way that is worth considering, starting with the one that hits most and hardest."""
    scene, throw = play.scene, strike.throw
    needed = max((dn for _, dn in strike.marks(scene) if dn <= throw.icons), default=throw.icons)
    spare, weapon = 0 if strike.declared.multi_attack else throw.spare_sixes(needed), strike.weapon(scene)
    buys_damage = does_damage(weapon) and not strike.declared.situation(play, weapon).has("blast")
    ways = [
        Shift(dice, point, sum(hit.members for hit in strike.hits(scene, dice + point)))
        for dice in range(spare + 1 if buys_damage else 1)
        for point in range(2 if glory.can_earn(play) else 1)
        if dice + point <= spare
    ]
    best = (way for way in ways if not any(other.outdoes(way) for other in ways))
    return sorted(best, key=lambda way: (-way.struck, -way.dice))
