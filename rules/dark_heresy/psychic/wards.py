"""What sustained powers do to keep harm off."""

from rules.combat.scene import Scene
from rules.dark_heresy.psychic.powers import Effect
from rules.dark_heresy.psychic.sustained import sustained_by
from rules.numbers import half
from rules.sheet import Sheet


def shield_of(scene: Scene, sheet: Sheet) -> int:
    """What a Telekine Shield takes off any damage to them."""
    return max(
        (half(each.rating) for each in sustained_by(scene, sheet) if each.effect == Effect.SHIELD), default=0
    )


def dome_over(scene: Scene, sheet: Sheet, attacker: Sheet | None = None) -> int:
    """The armour of the best Telekine Dome that they are inside and the attacker is not."""
    ratings = (
        each.rating
        for psyker in scene.sheets.values()
        for each in sustained_by(scene, psyker)
        if each.effect == Effect.DOME
        and sheet.id in (inside := {psyker.id, *each.targets})
        and not (attacker and attacker.id in inside)
    )
    return max(ratings, default=0)
