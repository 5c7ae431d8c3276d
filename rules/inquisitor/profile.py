"""What an Inquisitor weapon, armour or force field records."""

from rules.fields import Choice, Choices, DiceField, Fields, Text, Whole, labelled
from rules.gear import TRAITS as COMMON_TRAITS
from rules.gear import Gear
from rules.inquisitor.stats import LOCATIONS
from rules.numbers import signed
from rules.profiles import PROTECTION, WEAPON, describe_armour, one_line

COVERS = Choices(
    "covers",
    "Covers",
    options=LOCATIONS,
    sets={"all": tuple(LOCATIONS), "arms": ("right_arm", "left_arm"), "legs": ("right_leg", "left_leg")},
    group=PROTECTION,
    help="Leave empty for every location.",
)
PROFILE = Fields(
    DiceField("damage", "Damage", short="Dam", group=WEAPON),
    Text("range", "Range band", max_length=12, group=WEAPON),
    Whole("accuracy", "Accuracy", short="Acc", low=-100, high=100, group=WEAPON),
    Whole("reload", "Actions to reload", short="Rld", high=20, group=WEAPON),
    Whole("reach", "Reach", high=20, group=WEAPON),
    Whole("parry", "Parry modifier", low=-100, high=100, units=("%",), group=WEAPON),
    Whole("blast", "Blast", high=100, units=("yards", "yds", "yd"), group=WEAPON),
    Whole("armour", "Armour", high=100, group=PROTECTION),
    COVERS,
    DiceField("field", "Force field", group=PROTECTION),
)
TRAITS = COMMON_TRAITS | {"climbing_aid": "A rope or the like: makes a high climb safe."}
AVAILABILITY = Choice(
    "availability", "Availability", options=labelled("common", "rare", "exotic", "legendary")
)


def describe(item: Gear) -> str:
    profile = item.profile
    return one_line(
        profile.get("damage"),
        "range" in profile and f"range {profile['range']}",
        profile.get("accuracy") and f"accuracy {signed(profile['accuracy'])}",
        profile.get("reload") and f"reload {profile['reload']}",
        "reach" in profile and f"reach {profile['reach']}",
        profile.get("parry") and f"parry {signed(profile['parry'])}",
        profile.get("blast") and f"blast {profile['blast']} yards",
        describe_armour(item, COVERS),
        "field" in profile and f"field {profile['field']}",
    )
