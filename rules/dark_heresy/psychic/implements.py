"""The aetheroscope and the force weapon."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.play import Play
from rules.dark_heresy.attacks.harm import wound
from rules.dark_heresy.checks import MODIFIER, prepared
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.psychic.focus import focus, psy_rating, usable_with
from rules.dark_heresy.psychic.opposing import packed_focus, succumbs
from rules.dark_heresy.psychic.powers import GROUP
from rules.dark_heresy.psychic.warp import Backlash, Risk, tempt
from rules.dark_heresy.skills.tools import lacks, tool, use_tool
from rules.effects import SetState
from rules.gear import Gear, State
from rules.modifiers import Term
from rules.notation import Notation
from rules.numbers import count
from rules.sheet import Sheet

AETHEROSCOPE = "aetheroscope"
PSYKERS_BONUS = 30


def _suggest_reading(play: Play) -> Iterator[Suggestion]:
    for item in () if play.scene.running else usable_with(play.actor, AETHEROSCOPE)[:1]:
        yield Suggestion(f"Read the {item.name}", {"item": item.id})


@action(
    "Read an aetheroscope",
    tool("Aetheroscope", AETHEROSCOPE),
    MODIFIER,
    cost=Cost.HALF,
    group=GROUP,
    objection=lambda play: lacks(AETHEROSCOPE, "aetheroscope")(play) or unaffordable(play, Cost.HALF),
    suggest=_suggest_reading,
)
def read_aetheroscope(play: Play) -> None:
    """Psyniscience, with no penalty for being untrained and +30 for a psyker. Doubles stir the warp."""
    actor, scope = play.actor, use_tool(play)
    pay(play, Cost.HALF)
    untrained = max(0, -actor.stats["psyniscience"])
    help_given = Term(scope.name, untrained + (PSYKERS_BONUS if psy_rating(actor) else 0))
    reading = tempt(
        play, prepared(play, "psyniscience", help_given), "Psyniscience", Risk(), rule=AETHEROSCOPE
    )
    wrecked = reading.backlash == Backlash.PERILS
    if wrecked:
        play.do(SetState(scope.id, State.DESTROYED))
    outcome = f"{'passes' if reading.rolled.success else 'fails'} Psyniscience"
    play.summarise(
        f"{actor} {outcome} by {count(reading.rolled.degrees, 'degree')}.{reading.news}"
        + (f" {scope.name} is destroyed." if wrecked else ""),
        reading.news and f"The warp stirs around {actor}.",
    )
    play.result = reading.result


def offer_channelling(play: Play, attacker: Sheet, target: Sheet, weapon: Gear, location: str) -> None:
    """For a blow that has wounded."""
    if "force" in weapon.traits and psy_rating(attacker):
        text = f"{attacker} can drive their will through the blow, into {target}."
        play.ask(attacker, "channel_force", text, optional=True, target=target.id, location=location)


@action("Channel through the weapon", MODIFIER, group=GROUP, timing=Timing.PROMPT)
def channel_force(play: Play) -> None:
    """An opposed focus test. A win deals 1d10 for each degree of success, past armour and Toughness."""
    actor, target = play.actor, play.scene.sheets.get(play.carried["target"])
    if not target:
        play.summarise(f"{actor}’s target has gone.")
        return
    focused = focus(play, psy_rating(actor), rule="force_weapons")
    if focused.rolled.success:
        text = f"{target} resists {actor}’s force weapon with Willpower."
        carried = {"focus": packed_focus(focused.rolled), "location": play.carried["location"]}
        play.ask(target, "resist_force", text, **carried)
    news = f"{actor} {'channels' if focused.rolled.success else 'fails to channel'} their will into {target}."
    play.summarise(news + focused.news, news)
    play.result = focused.result


@action("Resist the force weapon", MODIFIER, group=GROUP, timing=Timing.PROMPT)
def resist_force(play: Play) -> None:
    """Willpower, opposed by the psyker’s focus test."""
    actor, focused = play.actor, play.carried["focus"]
    lost = succumbs(play, "wp", rule="force_weapons")
    if lost:
        damage = play.total(Notation(focused["degrees"], 10), "Force damage")
        location = play.carried["location"]
        wound(
            play, actor, damage, location, ignores_armour=True, ignores_toughness=True, rule="force_weapons"
        )
    play.summarise_for_all(f"{actor} {'is seared by' if lost else 'withstands'} the psyker’s will.")
    play.result = {"resisted": not lost}
