"""Which figures suit each kind of item, so that its form can ask for those and fold the rest away."""

from rules.gear import Kind
from rules.profiles import PROTECTION, WEAPON
from rules.system import System

SUPPLY = ("charges", "charges_left")
# Besides the profile: what is asked for at once, and what is one tap away.
FIRST = {
    Kind.WEAPON: (),
    Kind.CONTAINER: ("weight", "capacity"),
    Kind.CONSUMABLE: ("weight", "quantity", "charges", "ammunition"),
    Kind.OTHER: ("weight", "quantity"),
}
NEXT = {
    Kind.WEAPON: ("weight", "quantity", *SUPPLY, "ammunition"),
    Kind.CONSUMABLE: SUPPLY,
    Kind.TOOL: ("quantity", *SUPPLY, "ammunition"),
    Kind.OTHER: SUPPLY,
}
NEXT_LEGENDS = {Kind.WEAPON: "Weight, shots and reloading"}
PROFILE_TO_OPEN = {
    Kind.WEAPON: WEAPON,
    Kind.ARMOUR: PROTECTION,
    Kind.FORCE_FIELD: PROTECTION,
    Kind.CYBERNETIC: PROTECTION,
}


def asked_first(rules: System, kind: Kind) -> list[str]:
    keys = {
        Kind.WEAPON: rules.weapon_figures,
        Kind.ARMOUR: ("armour", "covers"),
        Kind.FORCE_FIELD: ("field",) if "field" in rules.profile else ("armour",),
    }.get(kind, ())
    return [*FIRST.get(kind, ("weight",)), *(f"profile.{key}" for key in keys if key in rules.profile)]


def asked_next(rules: System, kind: Kind) -> list[str]:
    foreign = {WEAPON, PROTECTION} - {PROFILE_TO_OPEN.get(kind)}
    profile = (f"profile.{each.key}" for each in rules.profile if each.group not in foreign)
    first = asked_first(rules, kind)
    return [name for name in (*NEXT.get(kind, ("quantity",)), *profile) if name not in first]
