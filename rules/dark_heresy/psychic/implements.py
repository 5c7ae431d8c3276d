"""The force weapon."""

from collections.abc import Sequence

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, take
from rules.dark_heresy.core.harm import wound
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.costs import Cost, halves_left, pay
from rules.dark_heresy.psychic.aetheroscope import AETHEROSCOPE as AETHEROSCOPE
from rules.dark_heresy.psychic.aetheroscope import PSYKERS_BONUS as PSYKERS_BONUS
from rules.dark_heresy.psychic.aetheroscope import read_aetheroscope as read_aetheroscope
from rules.dark_heresy.psychic.focus import focus_test, psy_rating
from rules.dark_heresy.psychic.opposing import packed_focus, succumbs
from rules.dark_heresy.psychic.powers import GROUP, POWER
from rules.dark_heresy.psychic.warp import Backlash, Tempted
from rules.dark_heresy.strike import Hit, Strike
from rules.gear import Gear
from rules.notation import Notation
from rules.sheet import Sheet


def offer_channelling(play: Play, attacker: Sheet, target: Sheet, weapon: Gear, location: str) -> None:
    """For a blow that has wounded."""
    if not (play.system.lexicon.of_gear(weapon).has("force") and psy_rating(attacker)):
        return
    if play.scene.running and not halves_left(play.scene, attacker):
        play.say(f"{attacker} has no Half action left in which to channel.", rule="force_weapons")
        return
    text = f"{attacker} can spend a Half action to drive their will through the blow, into {target}."
    play.ask(attacker, "channel_force", text, optional=True, target=target.id, location=location, paid=False)


def dealt(play: Play, strike: Strike, hits: Sequence[Hit]) -> None:
    if wounding := next((hit for hit in hits if hit.wounds), None):
        weapon = situation_of(play.scene, strike).weapon
        offer_channelling(play, play.actor, play.scene.sheets[strike.target], weapon, wounding.location)


@action("Channel through the weapon", MODIFIER, cost=Cost.HALF, group=GROUP, timing=Timing.PROMPT)
def channel_force(play: Play) -> None:
    """An opposed focus test. A win deals 1d10 for each degree of success, past armour and Toughness."""
    actor, target = play.actor, play.scene.sheets.get(play.carried["target"])
    if not target:
        play.summarise(f"{actor}’s target has gone.")
        return
    # Release 0.1 offered it for nothing.
    if not play.carried.get("paid", True):
        pay(play, Cost.HALF)
    rolled = take(play, focus_test(play, psy_rating(actor)), "Focus test", rule="force_weapons")
    if rolled.success:
        text = f"{target} resists {actor}’s force weapon with Willpower."
        carried = {"focus": packed_focus(rolled), "location": play.carried["location"]}
        play.ask(target, "resist_force", text, **carried)
    news = f"{actor} {'channels' if rolled.success else 'fails to channel'} their will into {target}."
    play.summarise_for_all(news)
    play.result = Tempted(rolled, Backlash.NONE).result


@action("Resist the force weapon", MODIFIER, group=GROUP, timing=Timing.PROMPT)
def resist_force(play: Play) -> None:
    """Willpower, opposed by the psyker’s focus test."""
    actor, focused = play.actor, play.carried["focus"]
    lost = succumbs(play, "wp", rule="force_weapons")
    if lost:
        damage = play.total(Notation(focused["degrees"], 10), "Force damage")
        location = play.carried["location"]
        wound(
            play,
            actor,
            damage,
            location,
            ignores_armour=True,
            ignores_toughness=True,
            rule="force_weapons",
            by=POWER,
        )
    play.summarise_for_all(f"{actor} {'is seared by' if lost else 'withstands'} the psyker’s will.")
    play.result = {"resisted": not lost}
