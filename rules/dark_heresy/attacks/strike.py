"""One attack as it is passed from roll to roll, and from prompt to prompt."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Self

from rules.combat.scene import Scene
from rules.gear import Gear, Kind
from rules.modifiers import Term
from rules.sheet import Sheet


@dataclass(frozen=True)
class Strike:
    """Characters are named by id. The weapon is a copy, so it need not be anything that is carried."""

    attacker: str
    target: str
    weapon: Gear
    # Keys of `modes.toml` and of `ranges.BANDS`.
    mode: str = "standard"
    band: str = "normal"
    terms: tuple[Term, ...] = ()
    blind: bool = False
    # The location of a called shot.
    called: str = ""
    # Whoever stands between the attacker and the target.
    in_the_way: str = ""
    # Whoever else is in its blast.
    caught: tuple[str, ...] = ()
    # The answers to the cover's own questions, by input name.
    angle: Mapping[str, Any] = field(default_factory=dict)
    evadable: bool = True
    ignores_armour: bool = False
    # An action that the target is prompted for if a hit lands, with the prompt's text and what it carries.
    then: str = ""
    then_text: str = ""
    then_carried: Mapping[str, Any] = field(default_factory=dict)
    # These are known once it is rolled.
    roll: int = 0
    degrees: int = 0
    hits: int = 1

    def parties(self, scene: Scene) -> tuple[Sheet, Sheet] | None:
        """The attacker and the target, unless either has gone."""
        attacker, target = scene.sheets.get(self.attacker), scene.sheets.get(self.target)
        return (attacker, target) if attacker and target else None

    def packed(self) -> dict[str, Any]:
        weapon = self.weapon
        return {each.name: getattr(self, each.name) for each in fields(self)} | {
            "weapon": [weapon.id, weapon.name, sorted(weapon.traits), dict(weapon.profile)],
            "terms": packed_terms(self.terms),
            "caught": list(self.caught),
        }

    @classmethod
    def unpacked(cls, packed: Mapping[str, Any]) -> Self:
        key, name, traits, profile = packed["weapon"]
        rebuilt: dict[str, Any] = {
            "weapon": Gear(key, name, Kind.WEAPON, traits=frozenset(traits), profile=profile),
            "terms": unpacked_terms(packed["terms"]),
            "caught": tuple(packed["caught"]),
        }
        return cls(**{**packed, **rebuilt})


def packed_terms(terms: Iterable[Term]) -> list[list[Any]]:
    return [[term.label, term.amount] for term in terms]


def unpacked_terms(packed: Iterable[list[Any]]) -> tuple[Term, ...]:
    return tuple(Term(label, amount) for label, amount in packed)
