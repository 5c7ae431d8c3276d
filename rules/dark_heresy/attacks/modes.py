"""Single shots, bursts and the rest: what each costs, adds and can hit."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.dark_heresy.core.weapons import chosen_weapon, is_melee
from rules.dark_heresy.profile import RateOfFire
from rules.dark_heresy.stats import bonus
from rules.data import game_data
from rules.gear import Gear
from rules.modifiers import Term
from rules.numbers import signed
from rules.sheet import Sheet


@dataclass(frozen=True)
class Mode:
    ranged: str = ""
    melee: str = ""
    modifier: int = 0
    rate: str = "single"
    degrees_a_hit: int = 0
    full_action: bool = False
    concentration: bool = False

    def name(self, weapon: Gear) -> str:
        """Empty if the weapon cannot attack in this way."""
        if is_melee(weapon):
            return self.melee
        return self.ranged if self._rate_of(weapon) else ""

    def term(self, weapon: Gear) -> Term:
        return Term(self.name(weapon).lower(), self.modifier)

    def shots(self, weapon: Gear) -> int:
        return 0 if is_melee(weapon) else self._rate_of(weapon)

    def hits(self, attacker: Sheet, weapon: Gear, degrees: int) -> int:
        if not self.degrees_a_hit:
            return 1
        most = max(1, bonus(attacker, "ws")) if is_melee(weapon) else self.shots(weapon)
        return min(most, 1 + (degrees - 1) // self.degrees_a_hit)

    def _rate_of(self, weapon: Gear) -> int:
        return int(getattr(RateOfFire.read(weapon.profile.get("rate_of_fire", "S")), self.rate))


MODES = {key: Mode(**each) for key, each in game_data("dark_heresy", "attacks/modes").items()}


def open_to(weapon: Gear, keys: Iterable[str]) -> dict[str, str]:
    named = ((key, MODES[key].name(weapon)) for key in keys)
    return {key: f"{name} {signed(MODES[key].modifier)}" for key, name in named if name}


def mode_input(*keys: str) -> Pick:
    def options(play: Play) -> dict[str, str]:
        return open_to(chosen_weapon(play), keys)

    return Pick("mode", "How", options=options, required=True)
