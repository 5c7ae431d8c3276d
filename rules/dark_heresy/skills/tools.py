"""Tools that do something other than add to a test."""

from collections.abc import Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.play import Play
from rules.dark_heresy.cases import CONCEALS, LATCHED, OPEN_CASES, hidden_in, is_open, shut_in
from rules.dark_heresy.core.tools import lacks, tool, use_tool
from rules.dark_heresy.costs import Cost, pay, unaffordable
from rules.effects import ChangeStat, MarkUsed, Remember
from rules.fields import Choice, Whole
from rules.gear import Gear, Kind

GEAR = "Gear"
SCRIPTURE, MAGSCOPE = "scripture", "magscope"
FERVOUR_FROM_READING = 2
MAGSCOPE_RANGE = 100
BARRIERS = {
    "none": "Open air",
    "thin": "Glass or a thin wall",
    "thick": "Stone or steel",
    "armour": "Vehicle or ship armour",
}


def _reading_objection(play: Play) -> str:
    in_a_fight = "There is no time for two hours of reading in a fight." if play.scene.running else ""
    return lacks(SCRIPTURE, "holy book")(play) or in_a_fight


@action(
    "Read scripture",
    tool("Book", SCRIPTURE),
    cost="Two hours",
    group=GEAR,
    timing=Timing.ANY_TURN,
    objection=_reading_objection,
)
def read_scripture(play: Play) -> None:
    """Two hours with the Lectitio Divinatus earn 2 fervour."""
    book = use_tool(play)
    play.do(ChangeStat(play.actor.id, "fervour", FERVOUR_FROM_READING))
    fervour = play.actor.stats["fervour"]
    play.say(f"Fervour rises by {FERVOUR_FROM_READING}, to {fervour}.", rule="lectitio")
    play.summarise(f"{play.actor} reads {book.name} for two hours, and gains {FERVOUR_FROM_READING} fervour.")
    play.result = {"fervour": fervour}


@action(
    "Listen with a magscope",
    tool("Magscope", MAGSCOPE),
    Choice("barrier", "Through", "none", options=BARRIERS),
    Whole("metres", "Distance", 10, high=9999, units=("m",)),
    group=GEAR,
    timing=Timing.ANY_TURN,
    objection=lacks(MAGSCOPE, "vox magscope"),
)
def listen(play: Play) -> None:
    """It reaches 100 m. Only a Good or Best one hears through stone or steel, and none through armour."""
    magscope = use_tool(play)
    obstacle = _in_the_way(magscope, play["barrier"], play["metres"])
    play.say(f"{play['metres']} m, through {BARRIERS[play['barrier']].lower()}.", rule="magscope")
    play.summarise(f"{play.actor} listens with {magscope.name}, and hears {obstacle or 'clearly'}.")
    play.result = {"heard": not obstacle}


def _in_the_way(magscope: Gear, barrier: str, metres: int) -> str:
    if metres > MAGSCOPE_RANGE:
        return f"nothing: it reaches only {MAGSCOPE_RANGE} m"
    if barrier == "armour":
        return "nothing through the armour"
    fine = magscope.profile.get("quality") in ("good", "best")
    return "nothing: that takes one of Good or Best quality" if barrier == "thick" and not fine else ""


def _suggest_opening(play: Play) -> Iterator[Suggestion]:
    """Only when a weapon is inside."""
    weapons = (each for each in play.actor.gear if each.kind == Kind.WEAPON and each.container)
    if case := next(filter(None, (shut_in(play.scene, play.actor, each) for each in weapons)), None):
        yield Suggestion(f"Open {case.name}", {"item": case.id})


@action(
    "Open or shut a case",
    tool("Case", LATCHED),
    cost=Cost.HALF,
    group=GEAR,
    objection=lambda play: lacks(LATCHED, "briefcase")(play) or unaffordable(play, Cost.HALF),
    suggest=_suggest_opening,
)
def open_or_shut(play: Play) -> None:
    """In a fight, nothing inside a briefcase can be used until it is opened."""
    actor, case = play.actor, use_tool(play)
    pay(play, Cost.HALF)
    left_open = {*play.scene.recall(actor, OPEN_CASES, ())} ^ {case.id}
    play.do(Remember(actor.id, OPEN_CASES, sorted(left_open) or None))
    opening = is_open(play.scene, actor, case)
    verb = "opens" if opening else "shuts"
    play.say(f"{case.name} is {'open' if opening else 'shut'}.", rule="containers")
    play.summarise(f"{actor} {verb} {case.name}.", f"{actor} {verb} a case.")
    play.result = {"open": opening}


@action("Be checked for weapons", group=GEAR, timing=Timing.ALWAYS, objection=lacks(CONCEALS, "rose box"))
def weapons_check(play: Play) -> None:
    """Which weapons a guard would notice. A rose box hides a compact one."""
    actor = play.actor
    noticed, hidden = [], []
    for weapon in actor.gear:
        bodily = "natural" in weapon.traits or "lethal_weapon" in weapon.traits
        if weapon.kind != Kind.WEAPON or bodily or not weapon.quantity or not actor.within_reach(weapon):
            continue
        if box := hidden_in(actor, weapon):
            hidden.append(weapon)
            play.do(MarkUsed(box.id))
            play.say(f"{weapon.name} goes unnoticed in {box.name}.", rule="containers")
        else:
            noticed.append(weapon)
    found = ", ".join(each.name for each in noticed) or "nothing"
    play.summarise(f"{actor} is checked for weapons. Noticed: {found}.")
    play.result = {"noticed": [each.id for each in noticed], "hidden": [each.id for each in hidden]}
