"""Plasma weapons and grenades going wrong."""

from fractions import Fraction

from rules.combat.play import Play
from rules.effects import Hinder, MarkUsed, SetState
from rules.fields import Choice
from rules.gear import Gear, Hindrance, State
from rules.inquisitor.attacks import spend
from rules.inquisitor.blasts import explode
from rules.inquisitor.damage import EXTRA_PENETRATION
from rules.inquisitor.handling import overheat
from rules.inquisitor.injuries import Hit, roll_damage, wound
from rules.inquisitor.plan import Step
from rules.inquisitor.tables import RISKS, WeaponMishap
from rules.inquisitor.weapons import damage_of
from rules.notation import Notation
from rules.numbers import count

ARM = Choice(
    "arm", "Firing arm", "right_arm", options={"right_arm": "Right", "left_arm": "Left"}, group="Which arm"
)


def misfire(play: Play, step: Step) -> None:
    if not (weapon := _in_hand(play, step)):
        return
    mishap = _roll(play, step, weapon, "Plasma misfire", "weapon")
    play.do(MarkUsed(weapon.id))
    if mishap.destroyed:
        play.do(SetState(weapon.id, State.DESTROYED))
    if mishap.dropped:
        play.do(Hinder(weapon.id, Hindrance.DROPPED))
    burn = Notation.read(mishap.damage) if mishap.damage else None
    if damage := (damage_of(weapon) if mishap.own_damage else burn):
        # The weapon is inside any force field, so only armour helps.
        arm, ignored = play[ARM.key], max(0, play[EXTRA_PENETRATION.key] or 0)
        wound(play, play.actor, Hit(arm, roll_damage(play, damage, arm), ignored))
    if mishap.too_hot:
        overheat(play, weapon, play.total(Notation.read(mishap.too_hot), "Turns too hot to touch"))


def fumble(play: Play, step: Step) -> None:
    if not (grenade := _in_hand(play, step)):
        return
    mishap = _roll(play, step, grenade, "Fumbled grenade", "grenade")
    spend(play, grenade, 1)
    if mishap.own_damage:
        explode(play, grenade, play.actor)
    if mishap.scatters:
        yards = play.total(Notation.read(mishap.scatters), "Yards that it scatters")
        hour = play.die(12, "Direction, as on a clock face")
        play.announce(
            f"It lands {count(yards, 'yard')} from {play.actor}, at {hour} o’clock.", rule="grenade"
        )
        play.result |= {"yards": yards, "direction": hour}
        explode(play, grenade)


def _in_hand(play: Play, step: Step) -> Gear | None:
    """The declared weapon. If it has gone since, the action fails harmlessly."""
    weapon = step.gear(play.actor)
    if weapon and weapon.quantity and weapon.state != State.DESTROYED and play.actor.within_reach(weapon):
        return weapon
    news = f"{play.actor} {RISKS[step.risk].happens}"
    play.summarise(f"{news}, but has nothing in hand to go wrong.", f"{news}.")
    return None


def _roll(play: Play, step: Step, weapon: Gear, label: str, seen_as: str) -> WeaponMishap:
    actor, risk = play.actor, RISKS[step.risk]
    rows = [risk.result(face) for face in range(1, 7)]
    for row in risk.results:
        play.odds(f"It {row.happens}", Fraction(rows.count(row), len(rows)))
    roll = play.die(len(rows), label)
    mishap = risk.result(roll)
    play.say(f"Rolled {roll}: it {mishap.happens}.", rule=step.risk)
    play.summarise(f"{actor}’s {weapon.name} {mishap.happens}.", f"{actor}’s {seen_as} {mishap.happens}.")
    play.result |= {"mishap": mishap.name}
    return mishap
