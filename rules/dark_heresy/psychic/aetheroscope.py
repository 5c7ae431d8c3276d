"""Testing Psyniscience through an aetheroscope."""

from collections.abc import Iterator
from dataclasses import replace

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.dark_heresy.cases import shut_in
from rules.dark_heresy.checks import MODIFIER, prepared
from rules.dark_heresy.core.tools import lacks, tool, use_tool
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.dark_heresy.psychic.focus import psy_rating, usable_with
from rules.dark_heresy.psychic.powers import GROUP
from rules.dark_heresy.psychic.warp import Backlash, Risk, tempt
from rules.dark_heresy.rolls import DegreeTest
from rules.effects import SetState
from rules.gear import Gear, State
from rules.modifiers import Term
from rules.numbers import count
from rules.sheet import Sheet

AETHEROSCOPE, PSYNISCIENCE = "aetheroscope", "psyniscience"
PSYKERS_BONUS = 30


def _help_from(scope: Gear, sheet: Sheet) -> Term:
    untrained = max(0, -sheet.stats[PSYNISCIENCE])
    return Term(scope.name, untrained + (PSYKERS_BONUS if psy_rating(sheet) else 0), scope.id)


def offer(play: Play, stat: str) -> Term | None:
    """For a plain test to list among its tools."""
    actor = play.actor
    scopes = usable_with(actor, AETHEROSCOPE) if stat == PSYNISCIENCE else []
    for scope in (each for each in scopes if not shut_in(play.scene, actor, each)):
        if (term := _help_from(scope, actor)).amount:
            return replace(term, label=f"{scope.name} (a Half action; doubles stir the warp)")
    return None


def read_as_offered(play: Play, test: DegreeTest, offered: Term) -> None:
    """Ticking the offer is the action by another way in, so it waits for their turn and costs the same."""
    play.action = read_aetheroscope.name
    play.forbid(read_aetheroscope.why_not(play))
    scope = play.actor.item(offered.item or "")
    assert scope
    _read(play, test, scope)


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
    scope = use_tool(play)
    _read(play, prepared(play, PSYNISCIENCE, _help_from(scope, play.actor)), scope)


def _read(play: Play, test: DegreeTest, scope: Gear) -> None:
    actor = play.actor
    pay(play, Cost.HALF)
    reading = tempt(play, test, "Psyniscience", Risk(), rule=AETHEROSCOPE)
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
