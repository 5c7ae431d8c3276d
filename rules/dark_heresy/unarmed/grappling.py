"""Starting a grapple, and the moves that each side of one can choose."""

from collections.abc import Callable, Iterator

from rules.combat.actions import Suggestion, Timing, action
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.dark_heresy.checks import MODIFIER, check
from rules.dark_heresy.core import weapons
from rules.dark_heresy.core.holds import GRAPPLING, held_by, holding, opening_for, release, seize
from rules.dark_heresy.core.weapons import is_garrote
from rules.dark_heresy.costs import Cost, Subtype, pay, unaffordable
from rules.dark_heresy.unarmed.blows import is_unarmed
from rules.dark_heresy.unarmed.struggles import struggle, sturdiness
from rules.dark_heresy.unarmed.throws import LANDINGS, LEVEL
from rules.errors import NotAllowed
from rules.fields import Choice, Flag, Whole
from rules.gear import Gear
from rules.sheet import Sheet

GROUP = "Grappling"


def _offered(label: str, when: Callable[[Scene, Sheet], Sheet | None]) -> Callable[[Play], list[Suggestion]]:
    return lambda play: [Suggestion(label)] if when(play.scene, play.actor) else []


def _no_opening(play: Play) -> str:
    return "" if opening_for(play.scene, play.actor) else f"{play.actor} has no unarmed hit to follow up."


def _not_holding(play: Play) -> str:
    return "" if holding(play.scene, play.actor) else f"{play.actor} has hold of nobody."


def _cannot_press(play: Play) -> str:
    return _not_holding(play) or unaffordable(play, Cost.FULL, Subtype.ATTACK)


def _cannot_escape(play: Play) -> str:
    if not held_by(play.scene, play.actor):
        return f"Nobody has hold of {play.actor}."
    return unaffordable(play, Cost.FULL, Subtype.ATTACK)


@action(
    "Start a grapple",
    cost=Cost.FREE,
    group=GROUP,
    timing=Timing.ANY_TURN,
    objection=_no_opening,
    suggest=_offered("Grapple", opening_for),
)
def grapple(play: Play) -> None:
    """Take hold of whoever you have just hit unarmed. You start in control."""
    target = opening_for(play.scene, play.actor)
    if not target:
        raise NotAllowed("There is nobody to take hold of.")
    seize(play, play.actor, target)
    play.summarise_for_all(f"{play.actor} grapples {target}.")


def _works_in_a_grapple(item: Gear) -> bool:
    return weapons.is_weapon(item) and (is_unarmed(item) or is_garrote(item))


@action(
    "Hurt them",
    weapons.weapon_input(_works_in_a_grapple),
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_press,
    suggest=_offered("Hurt them", holding),
    prefill=lambda play: {
        "weapon": weapons.likeliest(play.actor, lambda each: each.equipped and _works_in_a_grapple(each)).id
    },
)
def hurt_them(play: Play) -> None:
    """Win an opposed Strength test to deal unarmed damage, and 1 fatigue whether or not it wounds."""
    weapon = weapons.chosen_weapon(play)
    play.forbid(weapons.unusable(play, weapon, 1))
    weapons.wield(play, weapon)
    struggle(play, "hurt", weapon=weapon.id)


def _standing_captive(scene: Scene, sheet: Sheet) -> Sheet | None:
    held = holding(scene, sheet)
    return held if held and not held.has_condition("prone") else None


@action(
    "Throw them down",
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_press,
    suggest=_offered("Throw them down", _standing_captive),
)
def throw_down(play: Play) -> None:
    """Win an opposed Strength test to put them prone. You keep your hold."""
    struggle(play, "throw_down")


def _push_skips(play: Play) -> Iterator[str]:
    if not play["throw"]:
        yield "landing"
    if play["landing"] in (None, LEVEL):
        yield "height"


@action(
    "Push or throw them",
    Flag("throw", "Throw them, which ends the grapple"),
    Choice("landing", "Thrown", LEVEL, options=LANDINGS),
    Whole("height", "Metres to fall", 3, high=9999, units=("m",)),
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_press,
    suggest=_offered("Push or throw", holding),
    skips=_push_skips,
)
def push_them(play: Play) -> None:
    """Win an opposed Strength test to push 1 m, and 1 m for each degree, or to throw. A half move at most."""
    if play["throw"]:
        struggle(play, "throw", landing=play["landing"], height=play["height"])
    else:
        struggle(play, "push")


@action(
    "Let go",
    cost=Cost.FREE,
    group=GROUP,
    timing=Timing.ANY_TURN,
    objection=_not_holding,
    suggest=_offered("Let go", holding),
)
def release_hold(play: Play) -> None:
    """End a grapple that you control. You are still engaged."""
    release(play, play.actor)
    play.summarise_for_all(f"{play.actor} lets go.")


@action(
    "Break free",
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_escape,
    suggest=_offered("Break free", held_by),
)
def break_free(play: Play) -> None:
    """Win an opposed Strength test to end the grapple."""
    struggle(play, "break_free")


@action(
    "Take control",
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_escape,
    suggest=_offered("Take control", held_by),
)
def take_control(play: Play) -> None:
    """Win an opposed Strength test to become the one who holds."""
    struggle(play, "take_control")


@action(
    "Slip out",
    MODIFIER,
    cost=Cost.FULL,
    group=GROUP,
    objection=_cannot_escape,
    suggest=_offered("Slip out", held_by),
)
def slip_out(play: Play) -> None:
    """Pass an Acrobatics test to end the grapple. It is not opposed."""
    pay(play, Cost.FULL, Subtype.ATTACK)
    passed = check(play, "acrobatics", "To slip out", sturdiness(play), rule=GRAPPLING).success
    if passed:
        release(play, play.actor)
    play.summarise_for_all(f"{play.actor} {'slips' if passed else 'fails to slip'} out of the grapple.")
    play.result = {"success": passed}
