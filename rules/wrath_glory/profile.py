"""What a Wrath & Glory weapon or armour records."""

from rules.data import game_data
from rules.fields import Choice, Fields, Whole, labelled
from rules.gear import TRAITS as COMMON_TRAITS
from rules.gear import Gear
from rules.profiles import PROTECTION, WEAPON, one_line
from rules.wrath_glory.weapons import NO_SALVO, is_single_shot

PROFILE = Fields(
    Whole("damage", "Damage", short="Dam", high=99, group=WEAPON, help="Strength is added in melee."),
    Whole("extra_dice", "Extra dice", short="ED", high=20, group=WEAPON),
    Whole(
        "ap", "Armour penetration", short="AP", low=-20, high=20, group=WEAPON, help="−2 and 2 are the same."
    ),
    Whole("range", "Range", high=9999, units=("m",), group=WEAPON),
    Whole(
        "salvo",
        "Salvo",
        low=NO_SALVO,
        high=20,
        dash=NO_SALVO,
        group=WEAPON,
        help="With “–”, which is stored as −1, it is reloaded after each shot.",
    ),
    Whole("armour", "Armour", short="AR", high=30, group=PROTECTION),
)
_WEAPON_TRAITS = game_data("wrath_glory", "qualities/weapons")
TRAITS = COMMON_TRAITS | {key: _WEAPON_TRAITS[key]["reminder"] for key in ("reliable", "blast")}
AVAILABILITY = Choice(
    "availability", "Rarity", options=labelled("common", "uncommon", "rare", "very_rare", "unique")
)


def describe(item: Gear) -> str:
    profile = item.profile
    strength = "S+" if "melee" in item.traits else ""
    return one_line(
        "damage" in profile and f"{strength}{profile['damage']} +{profile.get('extra_dice', 0)} ED",
        profile.get("ap") and f"AP −{abs(profile['ap'])}",
        profile.get("range") and f"{profile['range']} m",
        (profile.get("salvo", 0) > 0 or is_single_shot(item))
        and f"Salvo {PROFILE['salvo'].show(profile['salvo'])}",
        profile.get("armour") and f"armour {'+' if 'stacks' in item.traits else ''}{profile['armour']}",
    )
