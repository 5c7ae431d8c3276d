"""What is different about an attack or a parry with bare hands, natural weapons or a garrote."""

from fractions import Fraction

from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.core.harm import wound
from rules.dark_heresy.core.holds import can_seize, holding, leave_opening
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.core.soak import passes_through
from rules.dark_heresy.core.weapons import BARE_HANDS as BARE_HANDS
from rules.dark_heresy.core.weapons import UNARMED, is_garrote
from rules.dark_heresy.core.weapons import forced_location as forced_location
from rules.dark_heresy.stats import bonus
from rules.dark_heresy.strike import Hit, Strike
from rules.effects import SetState, UseUp
from rules.gear import Gear, State
from rules.modifiers import Term
from rules.numbers import half
from rules.sheet import Sheet

LETHAL_WEAPON = "Lethal Weapon"
FIELD_DESTROYS_FROM = 26

_DEADLY = frozenset({"natural", "lethal_weapon"})


def is_unarmed(weapon: Gear) -> bool:
    """Natural weapons and fighting gear count."""
    return weapon.id == UNARMED or not weapon.traits.isdisjoint({*_DEADLY, "fighting_gear"})


def fighting_gear(sheet: Sheet, weapon: Gear) -> Gear | None:
    """What protects their hands as they use this weapon."""
    worn = (each for each in sheet.gear if each.equipped or each.id == weapon.id)
    protecting = (each for each in worn if "fighting_gear" in each.traits and each.usable)
    return max(protecting, key=lambda each: each.id == weapon.id, default=None)


def parry_terms(sheet: Sheet, weapon: Gear) -> list[Term]:
    return [Term("unarmed", -20)] if is_unarmed(weapon) and not fighting_gear(sheet, weapon) else []


def evasion_terms(scene: Scene, strike: Strike, guard: Gear | None) -> list[Term]:
    return parry_terms(scene.sheets[strike.target], guard) if guard else []


def parried(play: Play, strike: Strike, guard: Gear) -> None:
    when_parried(play, play.scene.sheets[strike.attacker], strike.weapon, guard)


def landed(play: Play, strike: Strike, hit: Hit) -> None:
    attacker, target = play.scene.sheets[strike.attacker], play.scene.sheets[strike.target]
    if not passes_through(situation_of(play.scene, strike).for_foe()):
        when_hit(play, attacker, target, strike.weapon, hit.damage, strike.degrees)


def when_parried(play: Play, attacker: Sheet, weapon: Gear, parrying_weapon: Gear) -> None:
    powered = play.system.lexicon.of_gear(parrying_weapon).has("power_field") and parrying_weapon.usable
    if not (powered and is_unarmed(weapon)):
        return
    gear = fighting_gear(play.now(attacker), weapon)
    if not gear:
        roll = play.die(10, f"The power field burns {attacker}")
        play.announce(
            f"{attacker} strikes a power field: half of {roll} is {half(roll)}.", rule="unarmed_parry"
        )
        wound(play, play.now(attacker), half(roll), "right_arm")
    else:
        risk_to_the_field(play, attacker, gear, rule="unarmed_parry")


def when_hit(play: Play, attacker: Sheet, target: Sheet, weapon: Gear, damage: int, degrees: int) -> None:
    """Once for each hit. `damage` is as rolled, with Strength bonus, before armour and Toughness."""
    target = play.now(target)
    free = can_seize(play.scene, attacker, target)
    if is_garrote(weapon) and free:
        text = f"{attacker} has a garrote round the neck of {target}."
        play.ask(attacker, "tighten_garrote", text, optional=True, target=target.id)
    # Damage in a grapple has caused its fatigue already, with no test.
    if not is_unarmed(weapon) or holding(play.scene, attacker) == target:
        return
    if free:
        leave_opening(play, attacker, target)
    winded = weapon.traits.isdisjoint(_DEADLY) and damage > bonus(target, "t")
    if winded and not target.has_condition("unconscious"):
        lethal = degrees if play.system.lexicon.of_sheet(attacker).has("lethal_weapon_talent") else 0
        play.ask(target, "withstand_blow", f"{target} tests against fatigue from the blow.", lethal=lethal)


def risk_to_the_field(play: Play, attacker: Sheet, gear: Gear, *, rule: str) -> None:
    """For what a power weapon has parried. Of a stack, only the one in hand is lost."""
    if play.system.lexicon.of_gear(gear).has("power_field", "force") or gear.state == State.DESTROYED:
        return
    play.odds("To destroy it", Fraction(101 - FIELD_DESTROYS_FROM, 100))
    roll = play.die(100, "The power field against what it parried")
    destroyed = roll >= FIELD_DESTROYS_FROM
    if destroyed:
        play.do(UseUp(gear.id) if gear.quantity > 1 else SetState(gear.id, State.DESTROYED))
    outcome = "is destroyed" if destroyed else "survives"
    play.say(
        f"The power field rolls {roll}, and needs {FIELD_DESTROYS_FROM}: {gear.name} {outcome}.",
        attacker.audience,
        otherwise=f"The power field rolls {roll}: what {attacker} struck with {outcome}.",
        rule=rule,
    )
