"""Choosing a tool, and what using it takes."""

from collections.abc import Callable

from rules.combat.inputs import Pick, something
from rules.combat.play import Play
from rules.dark_heresy.cases import shut_objection
from rules.effects import MarkUsed
from rules.gear import Gear


def tool(label: str, trait: str) -> Pick:
    return something("item", label, lambda item: trait in item.traits)


def lacks(trait: str, name: str) -> Callable[[Play], str]:
    def objection(play: Play) -> str:
        return "" if any(trait in each.traits for each in play.actor.gear) else f"{play.actor} has no {name}."

    return objection


def use_tool(play: Play) -> Gear:
    """The chosen one, which has to be working and to hand."""
    actor, item = play.actor, play.which("item")
    assert item
    if item.trouble:
        play.forbid(f"{item.name} is {item.trouble}.")
    elif not actor.within_reach(item):
        play.forbid(f"{item.name} is out of reach.")
    play.forbid(shut_objection(play.scene, actor, item))
    play.do(MarkUsed(item.id))
    return item
