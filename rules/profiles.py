"""What the games' item profiles share."""

from rules.fields import Choices
from rules.gear import Gear

# The groups that a game sorts its profile fields into.
WEAPON = "Weapon"
PROTECTION = "Protection"


def one_line(*parts: object) -> str:
    return " · ".join(str(part) for part in parts if part)


def describe_armour(item: Gear, covers: Choices) -> str:
    if not item.profile.get("armour"):
        return ""
    where = covers.show(item.profile["covers"]) if "covers" in item.profile else "all"
    return f"armour {'+' if 'stacks' in item.traits else ''}{item.profile['armour']} ({where})"
