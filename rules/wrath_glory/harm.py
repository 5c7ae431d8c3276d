"""Damage against Resilience, and the Determination that can turn its Wounds into Shock."""

from dataclasses import dataclass

from rules.audience import shared
from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.effects import Damage, EndCondition
from rules.numbers import count
from rules.sheet import Sheet
from rules.wrath_glory.news import News
from rules.wrath_glory.pool import chance_of_icons, icons_on
from rules.wrath_glory.stats import head_count, members_left
from rules.wrath_glory.strikes import Hit


@dataclass(frozen=True)
class Blow:
    damage: int
    ap: int


def resilience_against(play: Play, target: Sheet, ap: int) -> int:
    return max(1, play.system.derived(target)["resilience"] - ap)


def suffer(play: Play, hit: Hit, blow: Blow) -> News:
    target = play.now(hit.target)
    full = play.system.derived(target)["resilience"]
    resilience = resilience_against(play, target, blow.ap)
    pierced = f" − {blow.ap} AP = {resilience}" if blow.ap else ""
    working = f"{target}: {blow.damage} damage against Resilience {full}{pierced}."
    play.say(working, shared([play.actor.audience, target.audience]), rule="damage")
    if blow.damage < resilience:
        return News.for_all(f"{target} is unharmed.")
    if blow.damage == resilience:
        play.say(f"{target} takes 1 Shock.", target.audience, rule="damage")
        play.do(Damage(target.id, "shock", 1))
        return News.for_all(f"{target} is shaken.")
    if head_count(target):
        return _thin_out(play, target, hit.members)
    return _wound(play, target, blow.damage - resilience)


def _thin_out(play: Play, mob: Sheet, members: int) -> News:
    killed = min(members, members_left(mob))
    left = members_left(mob) - killed
    play.announce(f"Any Wound kills a member of a mob: {left or 'none'} left of {mob}.", rule="mobs")
    play.do(Damage(mob.id, "wounds", killed))
    return News.for_all(f"{killed} of {mob} {'falls' if killed == 1 else 'fall'}.")


def _wound(play: Play, target: Sheet, wounds: int) -> News:
    """The Wounds land at once, so that waving the Determination roll away loses nothing."""
    taken = f"{target} takes {count(wounds, 'Wound')}."
    play.say(taken, target.audience, rule="damage")
    play.do(Damage(target.id, "wounds", wounds))
    if _determination(play, target) and not target.has_condition("dying"):
        question = f"{taken} Roll Determination to turn some into Shock?"
        standing = not target.has_condition("prone")
        play.ask(target, "determination", question, optional=True, wounds=wounds, standing=standing)
    state = "goes down" if play.now(target).has_condition("dying") else "is wounded"
    return News.for_all(f"{target} {state}.")


def _determination(play: Play, sheet: Sheet) -> int:
    return 0 if sheet.has_condition("exhausted") else play.system.derived(sheet)["determination"]


@action("Determination", timing=Timing.PROMPT)
def determination(play: Play) -> None:
    """Each Icon turns one of these Wounds into Shock. There is no Wrath die."""
    actor = play.actor
    wounds, dice = min(play.carried["wounds"], actor.taken("wounds")), _determination(play, actor)
    if not (wounds and dice):
        play.summarise(f"{actor} has no Determination roll left to make.")
        return
    play.odds("To turn them all", chance_of_icons(dice, wounds))
    icons = icons_on(play.roll(dice, 6, "Determination"))
    turned = min(wounds, icons)
    play.say(f"Determination {dice}; rolled {count(icons, 'Icon')}", rule="determination")
    play.do(Damage(actor.id, "wounds", -turned), Damage(actor.id, "shock", turned))
    if actor.has_condition("dying") and not play.actor.has_condition("dying") and play.carried["standing"]:
        play.do(EndCondition(actor.id, "prone"))
    play.summarise(f"{actor} turns {turned or 'none'} of {count(wounds, 'Wound')} into Shock.")
    play.result = {"wounds": wounds - turned, "shock": turned}
