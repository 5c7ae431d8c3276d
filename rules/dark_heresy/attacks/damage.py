"""Rolling a weapon's damage, and taking each hit through cover, armour and Toughness."""

from dataclasses import dataclass
from fractions import Fraction

from rules.combat.play import Play
from rules.dark_heresy.attacks.locations import location_of, spread
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.harm import lose_wounds, wound
from rules.dark_heresy.core.weapons import forced_location, is_melee
from rules.dark_heresy.cover import shelter
from rules.dark_heresy.stats import LOCATIONS, bonus
from rules.dark_heresy.strike import Hit, Strike
from rules.gear import Gear
from rules.modifiers import Term, spell_out, total
from rules.notation import Notation
from rules.sheet import Sheet

FURY = 10


@dataclass(frozen=True)
class Thrown:
    total: int
    furious: bool
    faces: tuple[int, ...] = ()


def _damage_dice(weapon: Gear) -> tuple[Notation, bool]:
    """With whether one more is rolled, and the lowest dropped."""
    dice = Notation.read(weapon.profile.get("damage", "0"))
    return dice, bool(dice.count) and "tearing" in weapon.traits


def _fury_chance(weapon: Gear) -> Fraction:
    dice, tears = _damage_dice(weapon)
    return 1 - Fraction(FURY - 1, FURY) ** (dice.count + tears) if dice.sides == FURY else Fraction(0)


def throw_damage(play: Play, attacker: Sheet, weapon: Gear, label: str) -> Thrown:
    dice, tears = _damage_dice(weapon)
    faces = play.roll(dice.count + tears, dice.sides, label)
    kept, cap = sorted(faces)[tears:], weapon.profile.get("primitive", dice.sides)
    counted = sum(min(face, cap) for face in kept)
    terms = [
        Term("for the weapon", dice.bonus),
        Term("Strength bonus", bonus(attacker, "s") if is_melee(weapon) else 0),
    ]
    damage = max(0, counted + total(terms))
    notes = ["the lowest dropped"] * tears + [f"none counting over {cap}"] * (counted < sum(kept))
    rolled = ", ".join([*map(str, faces), *notes])
    start = f"{counted} ({rolled})" if len(faces) > 1 or notes else str(counted)
    play.say(f"{label}: {spell_out(start, terms)} = {damage}.", rule="damage")
    return Thrown(damage, dice.sides == FURY and FURY in kept, faces)


def deal(play: Play, strike: Strike) -> None:
    """Every hit that was not evaded. The actor is the attacker."""
    first = forced_location(strike.weapon) or strike.called or location_of(strike.roll)
    target, locations = play.scene.sheets[strike.target], spread(first, strike.hits)
    if not strike.deals_damage:
        play.announce(f"{target} is hit: {', '.join(LOCATIONS[each].lower() for each in locations)}.")
        return
    hits = [_hit(play, strike, target, location) for location in locations]
    for hook in hooks(play.scene).dealt:
        hook(play, strike, hits)


def batter_cover(play: Play, strike: Strike) -> None:
    """For a near miss, or a blast that its target got clear of."""
    thrown = throw_damage(play, play.actor, strike.weapon, "Damage to the cover")
    _batter(play, strike, thrown.total)


def _hit(play: Play, strike: Strike, target: Sheet, location: str) -> Hit:
    attacker, weapon = play.actor, strike.weapon
    if fury := _fury_chance(weapon):
        play.odds("Righteous Fury", fury)
    thrown = throw_damage(play, attacker, weapon, f"Damage to {target}’s {LOCATIONS[location].lower()}")
    through = shelter.soak(
        play,
        target,
        location,
        thrown.total,
        strike.penetration,
        melee=is_melee(weapon),
        angle=strike.angle,
        attacker=attacker,
        wears=not strike.is_blast,
    )
    if strike.is_blast:
        _batter(play, strike, thrown.total)
    wounds = wound(play, target, through, location, penetration=strike.penetration)
    if thrown.furious:
        wounds += _righteous_fury(play, target, location, wounds)
    hit = Hit(location, thrown.total, wounds, thrown.faces)
    for hook in hooks(play.scene).landed:
        hook(play, strike, hit)
    return hit


def _batter(play: Play, strike: Strike, damage: int) -> None:
    target = play.scene.sheets[strike.target]
    shelter.batter(play, target, damage, strike.penetration, blast=strike.is_blast, angle=strike.angle)


def _righteous_fury(play: Play, target: Sheet, location: str, wounds: int) -> int:
    """Gives the wounds that it adds."""
    if wounds:
        effect, where = play.die(5, "Righteous Fury"), LOCATIONS[location].lower()
        news = f"Righteous Fury: critical effect {effect} to {target}’s {where}, for the GM to read out."
        play.announce(news, rule="righteous_fury")
        return 0
    play.announce(f"Righteous Fury: {target} takes 1 wound all the same.", rule="righteous_fury")
    lose_wounds(play, target, 1, location)
    return 1
