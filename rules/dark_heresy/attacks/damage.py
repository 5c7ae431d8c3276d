"""Rolling a weapon's damage, and taking each hit through cover, armour and Toughness."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.audience import EVERYONE, shared
from rules.combat import riders
from rules.combat.figures import in_a_few_words, remind, say_once, ticked
from rules.combat.lookups import look_up
from rules.combat.play import Play
from rules.dark_heresy.attacks import blasts
from rules.dark_heresy.attacks.damage_dice import FURY as FURY
from rules.dark_heresy.attacks.damage_dice import Thrown as Thrown
from rules.dark_heresy.attacks.impacts import (
    Impact,
    against_the_helpless,
    degrees_for_a_die,
    dice_of,
    impacts_of,
)
from rules.dark_heresy.attacks.locations import location_of, spread
from rules.dark_heresy.attacks.wounding import show_chance_to_wound
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.core.harm import damage_type_of, lose_wounds, suffer
from rules.dark_heresy.core.heeding import heeds
from rules.dark_heresy.core.weapons import forced_location
from rules.dark_heresy.empty_tables import critical_key
from rules.dark_heresy.stats import LOCATIONS
from rules.dark_heresy.strike import Hit, Strike
from rules.gear import Gear
from rules.modifiers import spell_out
from rules.qualities.quality import Step
from rules.qualities.situation import Situation
from rules.qualities.vocabulary import FOE_HAS, ON_A_WOUND
from rules.sheet import Sheet

# The lines that the attacker's sums do not show, and those that they show unless they are secret.
_UNSUMMED = (
    "damage_dice",
    "extra_dice_without_fury",
    "foe_armour",
    "foe_unnatural",
    "foe_soak",
    "critical_dealt",
)
_SUMMED = ("damage", "penetration")


def throw_damage(play: Play, attacker: Sheet, weapon: Gear, label: str) -> Thrown:
    """The weapon's own damage, with no attack behind it."""
    dice = dice_of(play, Situation(play.system.lexicon, replace(attacker, talents=()), weapon), {})
    return dice.read(play, dice.roll(play, label), label)


def locations_of(strike: Strike, roll: int, hits: int) -> list[str]:
    return spread(forced_location(strike.weapon) or strike.called or location_of(roll), hits)


def deal(play: Play, strike: Strike) -> None:
    """Every hit that was not evaded. The actor is the attacker."""
    target, locations = play.scene.sheets[strike.target], locations_of(strike, strike.roll, strike.hits)
    if not strike.deals_damage:
        play.announce(f"{target} is hit: {', '.join(LOCATIONS[each].lower() for each in locations)}.")
        return
    first, *later = _as_they_stand(play, strike, locations)
    # Only the first hit is the blast that others share. Each later one wears the cover for itself.
    impacts = [first, *(replace(each, strike=replace(each.strike, blast_number=0)) for each in later)]
    for impact in impacts:
        _explain(play, impact)
    remind(play, impacts[0].attack, Step.DAMAGE)
    remind(play, impacts[0].defence, Step.DEFENCE)
    hits = [
        _land(play, impact, thrown) for impact, thrown in zip(impacts, _throws(play, impacts), strict=True)
    ]
    for hook in hooks(play.scene).dealt:
        hook(play, strike, hits)
    if wounding := next((impact for impact, hit in zip(impacts, hits, strict=True) if hit.wounds), None):
        riders.set_off(play, wounding.attack, ON_A_WOUND, heeds=partial(heeds, play, wounding.attack))


def batter_cover(play: Play, strike: Strike, degrees: int = 0) -> None:
    """For a near miss or, with its `degrees` of success, a blast that its target got clear of."""
    strike = replace(strike, degrees=degrees)
    (impact,) = _as_they_stand(play, strike, ["body"])
    label, dice, raised = "Damage to the cover", impact.dice, degrees_for_a_die(play, strike)
    thrown = _shared_roll(play, strike, label) or dice.read(play, dice.roll(play, label), label, raised)
    blasts.share(play, strike, thrown)
    impact.batter(play, thrown.total)


def _as_they_stand(play: Play, strike: Strike, locations: Sequence[str]) -> list[Impact]:
    blast = blasts.rolled_for(play.scene, strike)
    return impacts_of(play, replace(strike, extras=blast.extras) if blast else strike, locations)


def _explain(play: Play, impact: Impact) -> None:
    attack, target, penetration = impact.attack, impact.defence.bearer, impact.penetration
    if penetration.terms:
        sum_ = spell_out(str(penetration.start), penetration.terms)
        say_once(play, f"Penetration: {sum_} = {max(0, penetration.value)}.", attack)
    for figure in (*_SUMMED, *_UNSUMMED):
        doubling = against_the_helpless(attack) if figure == "damage_dice" else ()
        for line in ticked(play, attack, figure, doubling):
            text = f"{in_a_few_words(attack, figure, line)}."
            if line.secret:
                say_once(play, text, attack, shared([attack.bearer.audience, target.audience]))
            elif figure in _UNSUMMED:
                say_once(play, text, attack)


def _throws(play: Play, impacts: Sequence[Impact]) -> Iterator[Thrown]:
    """Each as it is needed, unless the lowest die of them all has to be found first."""
    strike = impacts[0].strike
    if thrown := _shared_roll(play, strike, _label(impacts[0])):
        # Daemonbane is Vengeful against only some of those in a blast.
        yield replace(thrown, furious=impacts[0].dice.is_furious(thrown.faces))
        impacts = impacts[1:]
    else:
        show_chance_to_wound(play, impacts)
    degrees = degrees_for_a_die(play, strike)
    rolls = [_roll(play, each) for each in impacts] if degrees else []
    lowest = [
        min(each.dice.kept(faces), default=degrees) for each, faces in zip(impacts, rolls, strict=False)
    ]
    for place, impact in enumerate(impacts):
        raised = degrees if rolls and place == lowest.index(min(lowest)) else 0
        faces = rolls[place] if rolls else _roll(play, impact)
        thrown = impact.dice.read(play, faces, _label(impact), raised)
        blasts.share(play, strike, thrown)
        yield thrown


def _shared_roll(play: Play, strike: Strike, label: str) -> Thrown | None:
    if blast := blasts.rolled_for(play.scene, strike):
        play.say(f"{label}: {blast.thrown.total}, as was rolled for the blast.", rule="damage")
    return blast.thrown if blast else None


def _label(impact: Impact) -> str:
    return f"Damage to {impact.defence.bearer}’s {LOCATIONS[impact.location].lower()}"


def _roll(play: Play, impact: Impact) -> tuple[int, ...]:
    # Daemonbane's odds would show who is a daemon.
    telling = any(check.word == FOE_HAS for each in impact.attack.qualities for check in each.quality.checks)
    if fury := impact.dice.fury_chance:
        play.odds("Righteous Fury", fury, *[impact.defence.bearer] * telling)
    return impact.dice.roll(play, _label(impact))


def _land(play: Play, impact: Impact, thrown: Thrown) -> Hit:
    through, location = impact.past_cover(play, thrown.total), impact.location
    wounds = suffer(play, impact.defence, impact.soak, through, location, impact.attack)
    if thrown.furious and not impact.soak.incorporeal:
        wounds += _righteous_fury(play, impact, wounds)
    hit = Hit(location, thrown.total, wounds, thrown.faces)
    for hook in hooks(play.scene).landed:
        hook(play, impact.strike, hit)
    return hit


def _righteous_fury(play: Play, impact: Impact, wounds: int) -> int:
    """Gives the wounds that it adds."""
    target, location = impact.defence.bearer, impact.location
    damage_type = damage_type_of(impact.attack.weapon)
    if wounds:
        effect, where = play.die(5, "Righteous Fury"), LOCATIONS[location].lower()
        play.announce(
            f"Righteous Fury: critical effect {effect} to {target}’s {where}.", rule="righteous_fury"
        )
        table = play.system.roll_tables[critical_key(damage_type, location)]
        look_up(play, table, effect, [target], EVERYONE, rule="righteous_fury")
        return 0
    play.announce(f"Righteous Fury: {target} takes 1 wound all the same.", rule="righteous_fury")
    lose_wounds(play, target, 1, location, damage_type)
    return 1
