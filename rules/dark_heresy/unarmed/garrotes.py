"""The grapple that follows a hit with a garrote."""

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER, check, prepared
from rules.dark_heresy.core import contests
from rules.dark_heresy.core.holds import can_seize, seize
from rules.dark_heresy.unarmed.struggles import sturdiness
from rules.fields import Flag
from rules.sheet import Sheet

GARROTES = "garrotes"
UNSEEN = Flag("unseen", "From stealth or surprise")


def _victim(play: Play) -> Sheet | None:
    return play.scene.sheets.get(play.carried.get("target", ""))


def _defenceless(play: Play) -> bool:
    victim = _victim(play)
    return not victim or victim.has_condition("unaware") or bool(play.system.fighting.cannot_act(victim))


def _skips(play: Play) -> tuple[str, ...]:
    if _defenceless(play):
        return UNSEEN.key, MODIFIER.key
    return (MODIFIER.key,) if play[UNSEEN.key] else ()


@action(
    "Tighten the garrote",
    UNSEEN,
    MODIFIER,
    timing=Timing.PROMPT,
    skips=_skips,
    prefill=lambda play: {UNSEEN.key: play.actor.hidden},
)
def tighten_garrote(play: Play) -> None:
    """You start a grapple, in control. A target who saw it coming can oppose you with Weapon Skill."""
    actor, victim = play.actor, _victim(play)
    if not victim or not can_seize(play.scene, actor, victim):
        play.summarise(f"{actor} has lost the chance to tighten the garrote.")
        return
    if play[UNSEEN.key] or _defenceless(play):
        _garrote(play, actor, victim)
        return
    rolled = check(play, "ws", "Weapon Skill, opposed", rule=GARROTES)
    text = f"{victim} tests Weapon Skill to get out of {actor}’s garrote."
    contests.challenge(play, victim, "avoid_garrote", text, rolled)
    play.summarise_for_all(f"{actor} tries to get a hold on {victim}.")
    play.result = {"grappled": False}


@action("Avoid the garrote", MODIFIER, timing=Timing.PROMPT)
def avoid_garrote(play: Play) -> None:
    """You have to win an opposed Weapon Skill test, or you are held."""
    actor, strangler = play.actor, contests.challenger(play)
    if not strangler or not can_seize(play.scene, strangler, actor):
        play.summarise(f"{actor} has no garrote left to avoid.")
        return
    theirs, own = contests.oppose(play, strangler, prepared(play, "ws", sturdiness(play)), GARROTES)
    if not own.beats(theirs):
        _garrote(play, strangler, actor)
        return
    play.summarise_for_all(f"{actor} twists away from {strangler}.")
    play.result = {"grappled": False}


def _garrote(play: Play, strangler: Sheet, victim: Sheet) -> None:
    seize(play, strangler, victim)
    play.summarise_for_all(f"{strangler} has {victim} by the throat.")
    play.result = {"grappled": True}
