"""An attack, as the qualities of its attacker and its victim see it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from rules.combat.figures import SWITCHES
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.gear import Fitting, Gear, Kind, packed_part
from rules.inquisitor.weapons import UNARMED
from rules.qualities.situation import Situation
from rules.sheet import Sheet

# So that a punch gains nothing from the weapon in the other hand.
BARE_HANDS = Gear("", "Bare hands", Kind.WEAPON, profile={"damage": str(UNARMED)})


@dataclass(frozen=True)
class Attack:
    attacker: str
    weapon: Gear
    # The checks of the vocabulary that hold, and the qualities that were switched on.
    facts: frozenset[str]
    switches: frozenset[str] = frozenset()

    @classmethod
    def of(cls, play: Play, weapon: Gear | None, *facts: str) -> Self:
        return cls(play.actor.id, weapon or BARE_HANDS, frozenset(facts), frozenset(play[SWITCHES] or ()))

    def on(self, scene: Scene, victim: Sheet | None) -> Situation:
        bearer, foe = scene.sheets[self.attacker], victim and scene.sheets[victim.id]
        return Situation(scene.system.lexicon, bearer, self.weapon, foe, self.facts, switches=self.switches)

    def packed(self) -> dict[str, Any]:
        """With the weapon as it was, since it may be reloaded or gone before the hit lands."""
        return {
            "attacker": self.attacker,
            "weapon": self.weapon.id,
            "parts": list(map(packed_part, self.weapon.parts)),
            "facts": sorted(self.facts),
            "switches": sorted(self.switches),
        }

    @classmethod
    def unpacked(cls, scene: Scene, packed: Mapping[str, Any] | None) -> Self | None:
        """None if a prompt carries none, or the attacker has since left."""
        if not packed or packed["attacker"] not in scene.sheets:
            return None
        own, *mods = map(Fitting.unpacked, packed["parts"])
        weapon = Gear(packed["weapon"], kind=Kind.WEAPON, mods=tuple(mods), **vars(own))
        return cls(packed["attacker"], weapon, frozenset(packed["facts"]), frozenset(packed["switches"]))


def defence_of(scene: Scene, victim: Sheet, attack: Attack | None) -> Situation:
    if attack:
        return attack.on(scene, victim).for_foe()
    return Situation(scene.system.lexicon, scene.sheets[victim.id], defending=True)
