"""Damage and fatigue as they reach a character, whatever caused them."""

from rules.combat.play import Play
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.stats import LOCATIONS, bonus, rating
from rules.effects import Damage
from rules.modifiers import Term, spell_out, total
from rules.numbers import count
from rules.sheet import Sheet


def wound(
    play: Play,
    target: Sheet,
    damage: int,
    location: str = "body",
    *,
    penetration: int = 0,
    ignores_armour: bool = False,
    ignores_toughness: bool = False,
    rule: str = "damage",
) -> int:
    """Returns the wounds taken. Only the target's side reads the sum, which has their numbers in it."""
    target = play.now(target)
    armour = 0 if ignores_armour else play.system.armour(target)[location]
    pierced = f"armour ({armour} less {penetration} penetration)" if penetration else "armour"
    soak = [
        *(term for hook in hooks(play.scene).soak for term in hook(play.scene, target, location)),
        Term(pierced, -max(0, armour - penetration)),
        Term("Toughness bonus", 0 if ignores_toughness else -bonus(target, "t")),
    ]
    wounds = max(0, damage + total(soak))
    where = LOCATIONS[location].lower()
    play.say(
        f"{target}, {where}: {spell_out(f'{damage} damage', soak)} = {count(wounds, 'wound')}.",
        target.audience,
        otherwise=f"{target}, {where}: {'wounded' if wounds else 'nothing gets through'}.",
        rule=rule,
    )
    lose_wounds(play, target, wounds, location)
    return wounds


def lose_wounds(play: Play, target: Sheet, wounds: int, location: str = "body") -> None:
    """With nothing taken off."""
    if not wounds:
        return
    play.do(Damage(target.id, "wounds", wounds))
    critical = play.now(target).taken("wounds") - rating(target, "wounds")
    if critical > 0:
        where = LOCATIONS[location].lower()
        play.say(
            f"{target} is at {critical} critical damage, to the {where}: the GM reads out the effect.",
            target.audience,
            otherwise=f"{target} takes critical damage to the {where}.",
            rule="critical_damage",
        )


def tire(play: Play, target: Sheet, levels: int = 1) -> None:
    if levels > 0:
        play.say(f"{target} takes {levels} fatigue.", target.audience, rule="damage")
        play.do(Damage(target.id, "fatigue", levels))
