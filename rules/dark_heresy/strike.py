"""One attack as it is passed from roll to roll, and from prompt to prompt."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.gear import Gear, Kind


@dataclass(frozen=True)
class Strike:
    """Characters are named by id. The weapon is a copy, so it need not be anything that is carried."""

    attacker: str
    target: str
    weapon: Gear
    # Keys of `modes.toml` and of `ranges.BANDS`.
    mode: str = "standard"
    band: str = "normal"
    blind: bool = False
    # The location of a called shot.
    called: str = ""
    # Whoever stands between the attacker and the target.
    in_the_way: str = ""
    # Whoever else is in its blast.
    caught: tuple[str, ...] = ()
    # The answers to the cover's own questions, by input name.
    angle: Mapping[str, Any] = field(default_factory=dict)
    # An action that the target is prompted for if a hit lands, with the prompt's text and what it carries.
    then: str = ""
    then_text: str = ""
    then_carried: Mapping[str, Any] = field(default_factory=dict)
    # These are known once it is rolled.
    roll: int = 0
    degrees: int = 0
    hits: int = 1

    @property
    def deals_damage(self) -> bool:
        return "damage" in self.weapon.profile

    @property
    def penetration(self) -> int:
        return int(self.weapon.profile.get("penetration", 0))

    @property
    def is_blast(self) -> bool:
        return bool(self.weapon.profile.get("blast"))

    def packed(self) -> dict[str, Any]:
        weapon = self.weapon
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "weapon": [weapon.id, weapon.name, sorted(weapon.traits), dict(weapon.profile)],
            "caught": list(self.caught),
        }

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> Self:
        key, name, traits, profile = packed["weapon"]
        rebuilt: dict[str, Any] = {
            "weapon": Gear(key, name, Kind.WEAPON, traits=frozenset(traits), profile=profile),
            "caught": tuple(packed["caught"]),
        }
        return cls(**{**packed, **rebuilt})


@dataclass(frozen=True)
class Hit:
    """One of a strike's hits, once its damage is done."""

    location: str
    # As rolled, before cover, armour and Toughness.
    damage: int
    wounds: int
