"""The setting under which some attacks and weapons call for a talent."""

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.checks import TALENTS_REQUIRED
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.profile import GROUP_ALIASES
from rules.dark_heresy.strike import Strike
from rules.modifiers import Term

UNTRAINED = Term("no Weapon Training", -20)
# By melee mode.
TALENTS = {"burst": "swift_attack", "full_auto": "lightning_attack"}


def _objection(play: Play, strike: Strike) -> str:
    talent = TALENTS.get(strike.mode) if is_melee(strike.weapon) else None
    if not talent or not play.system.settings[TALENTS_REQUIRED.key]:
        return ""
    lacking = f"{play.actor} lacks the talent {play.system.lexicon.qualities[talent].name}."
    return "" if situation_of(play.scene, strike).has(talent) else lacking


def _terms(scene: Scene, strike: Strike) -> list[Term]:
    group = strike.weapon.profile.get("group")
    if not group or not scene.system.settings[TALENTS_REQUIRED.key]:
        return []
    names = [group, *(alias for alias, meant in GROUP_ALIASES.items() if meant == group)]
    # One talent's brackets can list several groups.
    listed = (each.kind for each in situation_of(scene, strike).qualities if each.key == "weapon_training")
    return [] if any(f"_{name}_" in f"_{kinds}_" for kinds in listed for name in names) else [UNTRAINED]


CHAPTER = Chapter(settings=(TALENTS_REQUIRED,), objections=(_objection,), terms=(_terms,))
