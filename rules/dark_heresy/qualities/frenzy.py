"""The talent Frenzy."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, action
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.conditions import Condition, KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.costs import PINNED, Cost, pay, unaffordable
from rules.dark_heresy.strike import Strike
from rules.effects import AddCondition, EndCondition
from rules.gear import Gear
from rules.modifiers import Modifier
from rules.sheet import Sheet

FRENZIED = "frenzied"
_KNOWN = KnownCondition(
    "+10 WS, S, T and WP; −20 BS, Int and Fel. Cannot parry, and is never afraid, pinned or stunned.",
    (
        *(Modifier(stat, 10) for stat in ("ws", "s", "t", "wp")),
        *(Modifier(stat, -20) for stat in ("bs", "int", "fel")),
    ),
    immune=(PINNED, "stunned"),
)


def _objection(play: Play) -> str:
    actor = play.actor
    if not play.system.lexicon.of_sheet(actor).has("frenzy"):
        return f"{actor} lacks the talent Frenzy."
    return f"{actor} is frenzied already." if actor.has_condition(FRENZIED) else unaffordable(play, Cost.FULL)


def _suggest(play: Play) -> Iterator[Suggestion]:
    if play.scene.running and not _objection(play):
        yield Suggestion("Frenzy", minor=True)


@action("Frenzy", cost=Cost.FULL, group="Preparing", objection=_objection, suggest=_suggest)
def frenzy(play: Play) -> None:
    """Until the fight ends you are stronger, tougher and fearless, but cannot parry, or shoot straight."""
    pay(play, Cost.FULL)
    play.do(AddCondition(play.actor.id, Condition(FRENZIED)))
    play.summarise_for_all(f"{play.actor} works up a frenzy.")


def _bars_parrying(scene: Scene, strike: Strike, guard: Gear | None) -> bool:
    return guard is not None and scene.sheets[strike.target].has_condition(FRENZIED)


def _calm_down(play: Play, sheet: Sheet) -> None:
    if sheet.has_condition(FRENZIED):
        play.do(EndCondition(sheet.id, FRENZIED))


CHAPTER = Chapter(
    actions=(frenzy,), conditions={FRENZIED: _KNOWN}, leaves=(_calm_down,), bars_evasion=(_bars_parrying,)
)
