"""The two complications that leave something for the GM to decide: what is dropped, and what is hit."""

from collections.abc import Sequence
from dataclasses import asdict

from rules.combat.actions import Timing, action
from rules.combat.inputs import Pick, someone
from rules.combat.play import Play
from rules.effects import Hinder
from rules.errors import Invalid
from rules.fields import Text
from rules.gear import Gear, Hindrance
from rules.notation import SIDES
from rules.wrath_glory.complication_table import loose_items
from rules.wrath_glory.damage import deal
from rules.wrath_glory.damage_rolls import is_harmful
from rules.wrath_glory.news import News
from rules.wrath_glory.situations import BY_HAND, Declaration
from rules.wrath_glory.strikes import Hit
from rules.wrath_glory.weapons import UNARMED

AT_RANDOM = "random"
# A d2, d3 or d5 is nothing that a table has to hand.
_REAL_DICE = tuple(sides for sides in SIDES if sides not in (2, 3, 5))


def ask_what_is_dropped(play: Play, weapon: Gear) -> None:
    first, *others = loose_items(play.actor, weapon)
    if others:
        play.ask(play.actor, "drop_item", f"What does {play.actor} drop?", for_gm=True, weapon=weapon.id)
    else:
        play.say(_drop(play, first), rule="complications")


def ask_what_is_hit(
    play: Play, weapon: Gear, intended: Sequence[str], declared: Declaration | None = None
) -> None:
    question = f"What does {play.actor} hit with {weapon.name} instead?"
    astray = asdict((declared or Declaration()).astray)
    play.ask(
        play.actor,
        "stray_hit",
        question,
        for_gm=True,
        weapon=weapon.id,
        intended=list(intended),
        declared=astray,
    )


def _weapon(play: Play) -> Gear:
    return play.scene.item(play.carried["weapon"]) or UNARMED


def _drop(play: Play, item: Gear) -> str:
    play.do(Hinder(item.id, Hindrance.DROPPED))
    return f"{play.actor} drops {item.name}."


def _droppable(play: Play) -> dict[str, str]:
    return {AT_RANDOM: "At random"} | {item.id: item.name for item in loose_items(play.actor, _weapon(play))}


def _at_random(play: Play, items: Sequence[Gear]) -> Gear:
    """On the smallest real die that is big enough, with no item more likely than another."""
    items = items[: _REAL_DICE[-1]]
    sides = next(each for each in _REAL_DICE if each >= len(items))
    listed = ", ".join(f"{number} {item.name}" for number, item in enumerate(items, start=1))
    play.say(f"At random: {listed}.", rule="complications")
    while (roll := play.die(sides, "Which item")) > len(items):
        play.say(f"There is no item {roll}: roll again.", rule="complications")
    return items[roll - 1]


@action("Dropped item", Pick("item", "Item", AT_RANDOM, options=_droppable), timing=Timing.PROMPT)
def drop_item(play: Play) -> None:
    """Choose something that is neither worn nor fitted, or leave it to a die."""
    items = loose_items(play.actor, _weapon(play))
    if not items:
        play.summarise(f"{play.actor} has nothing left to drop.")
        return
    item = play.which("item") or (_at_random(play, items) if items[1:] else items[0])
    play.summarise(_drop(play, item))
    play.result = {"item": item.id}


@action(
    "Inconvenient target",
    someone(
        "target",
        "A combatant",
        lambda play, sheet: sheet.id not in play.carried["intended"],
        required=False,
    ),
    Text("scenery", "Or something in the scene"),
    timing=Timing.PROMPT,
    skips=lambda play: ("scenery",) if play["target"] else (),
)
def stray_hit(play: Play) -> None:
    """The attack hits this in place of its target, even if the roll missed."""
    actor, weapon = play.actor, _weapon(play)
    if not (play["target"] or play["scenery"]):
        raise Invalid({"target": "Choose a combatant, or say what in the scene is hit."})
    news = f"{actor} hits {play.who('target') if play['target'] else play['scenery']} instead."
    play.announce(news, rule="inconvenient_target")
    play.summarise_for_all(news)
    declared = Declaration.within(play.carried)
    if play["target"] and is_harmful(weapon, declared):
        question = f"{news} Roll the damage."
        play.ask(
            actor,
            "stray_damage",
            question,
            weapon=weapon.id,
            target=play["target"],
            declared=asdict(declared),
        )
    elif play["target"]:
        deal(play, weapon, [Hit(play.who("target"))], declared=declared)


@action(
    "Damage", *BY_HAND, timing=Timing.PROMPT, prefill=lambda play: Declaration.within(play.carried).by_hand
)
def stray_damage(play: Play) -> None:
    """A stray hit does the weapon’s usual damage, with no sixes shifted."""
    target = play.scene.sheets.get(play.carried["target"])
    declared = Declaration.within(play.carried).with_extras(play)
    news = (
        deal(play, _weapon(play), [Hit(target)], declared=declared)
        if target
        else News("Its victim has gone.")
    )
    (News.for_all(f"{play.actor}’s stray attack lands.") + news).tell(play)
