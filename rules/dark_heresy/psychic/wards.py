"""What sustained powers do to keep harm off."""

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.psychic.powers import Effect
from rules.dark_heresy.psychic.sustained import sustained_by
from rules.modifiers import Term
from rules.numbers import half
from rules.sheet import Sheet


def shield_of(scene: Scene, sheet: Sheet) -> int:
    """What a Telekine Shield takes off any damage to them."""
    return max(
        (half(each.rating) for each in sustained_by(scene, sheet) if each.effect == Effect.SHIELD), default=0
    )


def shield_terms(scene: Scene, sheet: Sheet, location: str) -> list[Term]:
    return [Term("Telekine Shield", -shield_of(scene, sheet))]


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


def past_dome(play: Play, target: Sheet, attacker: Sheet | None, damage: int, penetration: int) -> int:
    dome = dome_over(play.scene, target, attacker)
    stopped = min(damage, max(0, dome - penetration))
    if dome:
        hint = "It has to pass through a Telekine Dome."
        play.say(f"The Telekine Dome stops {stopped}.", target.audience, otherwise=hint, rule="dome_as_cover")
    return damage - stopped
