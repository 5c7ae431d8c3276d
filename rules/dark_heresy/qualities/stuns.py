"""What Concussive does besides stunning, and Iron Jaw's answer to any stun."""

from collections.abc import Sequence
from dataclasses import replace

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core.heeding import heeds
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.stats import bonus
from rules.dark_heresy.strike import Hit, Strike
from rules.effects import AddCondition, EndCondition
from rules.qualities.quality import Rider
from rules.sheet import Sheet

STUNNED = "stunned"


def knock_down(play: Play, strike: Strike, hits: Sequence[Hit]) -> None:
    target = play.scene.sheets[strike.target]
    heavy = any(hit.wounds > bonus(target, "s") for hit in hits)
    if heavy and heeds(play, situation_of(play.scene, strike), "concussive"):
        play.do(AddCondition(target.id, Condition("prone")))


def offer_iron_jaw(play: Play, before: Sheet, condition: Condition, rider: Rider) -> None:
    was, now = before.condition(STUNNED), play.now(before).condition(STUNNED)
    if now and now != was and play.system.lexicon.of_sheet(before).has("iron_jaw"):
        added = now.turns - was.turns if was and now.until == Until.TURNS else 0
        play.ask(before, fight_off_stun.name, f"{before} reels, and tests Toughness.", added=added)


@action("Fight off the stun", MODIFIER, timing=Timing.PROMPT)
def fight_off_stun(play: Play) -> None:
    """Passing a Toughness test throws off this stun, though not one that came before it."""
    actor, stun = play.actor, play.actor.condition(STUNNED)
    if not stun:
        play.summarise(f"{actor} is no longer stunned.")
        return
    passed = check(play, "t", "Iron Jaw", rule="qualities").success
    if passed:
        play.do(EndCondition(actor.id, STUNNED))
        if 0 < (added := play.carried["added"]) < stun.turns:
            play.do(AddCondition(actor.id, replace(stun, turns=stun.turns - added)))
    play.summarise_for_all(f"{actor} {'throws off' if passed else 'cannot throw off'} the stun.")
    play.result = {"success": passed}


CHAPTER = Chapter(actions=(fight_off_stun,), dealt=(knock_down,), inflicted=(offer_iron_jaw,))
