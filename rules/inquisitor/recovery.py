"""Putting things right when no encounter is on, and there are no actions to spend or turns to wait."""

from collections.abc import Iterator

from rules import supplies
from rules.combat import reloading
from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.effects import EndCondition
from rules.gear import Gear
from rules.inquisitor import handling
from rules.inquisitor.stats import OUT_OF_ACTION, PRONE, STUNNED

REMEDIES = {PRONE: "Stand up", STUNNED: "Come round", OUT_OF_ACTION: "Come round"}


def _mid_fight(play: Play) -> str:
    return "That takes a declared action, or has to wait for the fight to end." if play.scene.running else ""


def _passing(play: Play) -> dict[str, str]:
    """The actor's conditions that time alone will cure."""
    from_injuries = play.system.collapses(play.actor)
    return {name: name for name in REMEDIES if play.actor.has_condition(name) and not from_injuries.get(name)}


def _suggest_recovering(play: Play) -> Iterator[Suggestion]:
    for name in () if play.scene.running else _passing(play):
        yield Suggestion(REMEDIES[name], {"condition": name}, condition=name)


@action(
    "Recover",
    Pick("condition", "No longer", options=_passing, required=True),
    group="Between fights",
    timing=Timing.ALWAYS,
    objection=lambda play: (
        _mid_fight(play) or ("" if _passing(play) else "Nothing will pass with time alone.")
    ),
    suggest=_suggest_recovering,
)
def recover(play: Play) -> None:
    """Get up, or come round from a stun or from system shock."""
    play.do(EndCondition(play.actor.id, play["condition"]))
    play.summarise_for_all(f"{play.actor} recovers.")


def _unready(item: Gear) -> bool:
    return handling.is_dropped(item) or (handling.takes_reloads(item) and supplies.needs_reload(item))


TO_READY = reloading.weapon_input(_unready)


def _cannot_ready(play: Play) -> str:
    return _mid_fight(play) or ("" if TO_READY.options(play) else "Nothing is dropped or unloaded.")


def _suggest_readying(play: Play) -> Iterator[Suggestion]:
    for item in () if play.scene.running else play.actor.gear:
        if handling.is_dropped(item):
            yield Suggestion("Pick up", {"weapon": item.id}, item=item.id)
        elif handling.takes_reloads(item) and handling.is_empty(item):
            yield from reloading.buttons(play, item)


@action(
    "Pick up or reload",
    TO_READY,
    reloading.ammunition_input(),
    group="Between fights",
    timing=Timing.ANY_TURN,
    objection=_cannot_ready,
    suggest=_suggest_readying,
    skips=reloading.without_a_choice,
    prefill=lambda play: reloading.likeliest(play, _unready),
)
def ready_weapon(play: Play) -> None:
    """Pick it up once it has cooled or, if it is not on the ground, reload it."""
    actor, weapon = play.actor, play.which("weapon")
    assert weapon
    if handling.is_dropped(weapon):
        handling.take_in_hand(play, weapon)
        play.summarise(f"{actor} picks up {weapon.name}.")
    else:
        reloading.at_once(play, weapon)
