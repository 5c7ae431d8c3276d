"""Ways into a melee. A roll of 55 misses with any attack here, and harms nothing."""

from rules.dark_heresy.core.pairs import at_reach, engaged_with
from tests.rules.dark_heresy.timing.cast import skirmish, weapon

MISS = 55
SWORD, SPEAR = weapon("sword", "melee"), weapon("spear", "melee", "reach")
PISTOL, RIFLE = weapon("pistol", "pistol"), weapon("rifle", "basic")


def engaged(fight, name="Kael"):
    """By name, with how near they are."""
    scene, sheet = fight.scene, fight[name]
    return {
        each.id: "reach" if at_reach(scene, sheet, each) else "adjacent"
        for each in engaged_with(scene, sheet)
    }


def surrounded(*gear, **options):
    """Both cultists have engaged Kael, whose turn it is."""
    fight = skirmish(*gear, **options)
    for cultist in ("Vex", "Grull"):
        fight.next_turn()
        fight.act(cultist, "move", engage="Kael")
    fight.next_turn()
    return fight


def at_spear_point():
    """Kael has spent a Half action engaging Vex at reach."""
    fight = skirmish(SPEAR)
    fight.act("Kael", "move", engage="Vex", at_reach=True)
    return fight
