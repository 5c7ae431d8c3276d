"""The charge, and the attack of opportunity."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.dark_heresy.attacks import rolling, switches, targeting, two_weapons
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.core import weapons
from rules.dark_heresy.core.pairs import are_adjacent, engage, part, seen_opponents
from rules.dark_heresy.core.pieces import step_out
from rules.dark_heresy.core.provoking import provoke_by_leaving
from rules.dark_heresy.core.situations import CHARGED
from rules.dark_heresy.costs import Cost, Subtype, pay, unaffordable
from rules.dark_heresy.cover.shelter import SAME_SIDE
from rules.dark_heresy.movement.going import rooted
from rules.effects import Lasts, Remember
from rules.numbers import half

WEAPON = weapons.weapon_input(weapons.is_melee_weapon)


def _likeliest(play: Play) -> str:
    return weapons.likeliest(play.actor, weapons.is_melee_weapon).id


def _other_weapons(play: Play) -> dict[str, str]:
    others = weapons.at_hand(play.actor, weapons.is_melee_weapon)
    return {each.id: each.name for each in others if each.id != play["weapon"]}


def _charge_skips(play: Play) -> Iterator[str]:
    yield from (*targeting.sighting_skips(play), SAME_SIDE.key)
    if not _other_weapons(play):
        yield "second_weapon"


def _suggest_charge(play: Play) -> Iterator[Suggestion]:
    armed = any(each.equipped for each in weapons.at_hand(play.actor, weapons.is_melee_weapon))
    if play.scene.running and armed and not seen_opponents(play):
        yield Suggestion("Charge")


@action(
    "Charge",
    WEAPON,
    Pick("second_weapon", "And with", options=_other_weapons),
    targeting.TARGET,
    *targeting.SIGHTING,
    MODIFIER,
    cost=Cost.FULL,
    group="Attacks",
    objection=lambda play: rooted(play) or unaffordable(play, Cost.FULL, Subtype.ATTACK),
    suggest=_suggest_charge,
    skips=_charge_skips,
    prefill=lambda play: {"weapon": _likeliest(play), "target": targeting.likeliest_target(play)},
)
def charge(play: Play) -> None:
    """Rush in and strike at +20, once with each weapon. No held action or overwatch can stop it."""
    actor, target = play.actor, play.who("target")
    strikes = [targeting.sighted(play, "charge")]
    if second := play.which("second_weapon"):
        strikes.append(targeting.sighted(play, "charge", second))
    adjacent = are_adjacent(play.scene, actor, target)
    already = f"{actor} is already engaged with {target}." if adjacent else ""
    play.forbid(already, *(reason for each in strikes for reason in rolling.objections(play, each)))
    pay(play, Cost.FULL, Subtype.ATTACK)
    step_out(play, actor)
    play.do(*[Remember(actor.id, CHARGED, True, Lasts.TURN)] * play.scene.running)
    # Closing on a reach weapon is not leaving it.
    part(play, actor, target)
    provoke_by_leaving(play)
    metres = play.system.derived(actor)["charge"]
    play.say(f"A charge covers up to {metres} m, or {half(metres)} m of difficult terrain.", rule="charging")
    attempts = two_weapons.roll_for_each(play, strikes)
    engage(play, actor, target)
    rolling.report(play, *attempts, doing="charges, and ")


@action(
    "Attack of opportunity",
    WEAPON,
    *targeting.AT_ARMS_LENGTH,
    MODIFIER,
    cost=Cost.FREE,
    timing=Timing.PROMPT,
    skips=switches.switch_skips,
    prefill=lambda play: {"weapon": _likeliest(play)},
)
def opportunity_attack(play: Play) -> None:
    """One standard melee attack, which can be evaded. It starts no engagement."""
    strike = targeting.prompted(play)
    play.forbid(play.system.fighting.cannot_act(play.actor), *rolling.objections(play, strike))
    rolling.report(play, rolling.roll_to_hit(play, strike), doing="seizes the opening, and ")
