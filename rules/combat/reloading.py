"""Reloading, in every game and by every way in. A game adds only what it costs."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules import ammunition, supplies
from rules.ammunition import Rounds
from rules.combat.actions import Suggestion
from rules.combat.inputs import Pick, something
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.effects import Load, Remember
from rules.errors import Invalid
from rules.gear import Gear, Hindrance
from rules.numbers import count
from rules.sheet import Sheet

# A character's: for each slow weapon, the actions that they have put into reloading it.
RELOADING = "reloading"
# And the ammunition that they chose for it.
RELOADING_WITH = "reloading_with"
AMMUNITION = "ammunition"


def chosen(play: Play, weapon: Gear) -> Rounds:
    """What they asked for, or else what they began with, or else the usual."""
    system, actor = play.system, play.actor
    to_hand = {each.id: each for each in ammunition.to_hand(system, actor, weapon)}
    if (asked := play[AMMUNITION]) and asked not in to_hand:
        raise Invalid({AMMUNITION: play.spell(f"{actor} has no such ammunition to hand for {weapon.name}.")})
    begun = play.scene.recall(actor, RELOADING_WITH, {}).get(weapon.id)
    return to_hand.get(asked or begun) or ammunition.usual(system, actor, weapon)


def objection(play: Play, weapon: Gear) -> str:
    """Why the actor could not reload it, however much time they had."""
    system, actor, rounds = play.system, play.actor, chosen(play, weapon)
    if out_of_reach := system.fighting.out_of_reach(play.scene, actor, weapon):
        return out_of_reach
    if ammunition.changes(weapon, rounds):
        # Whatever is in it comes out.
        weapon = replace(weapon, hindrances=weapon.hindrances | {Hindrance.OUT_OF_AMMO})
    return "" if rounds.stack and supplies.needs_reload(weapon) else system.reload_objection(actor, weapon)


def actions_left(scene: Scene, sheet: Sheet, weapon: Gear, takes: int) -> int:
    """Out of a fight, one go is always enough."""
    spent: int = scene.recall(sheet, RELOADING, {}).get(weapon.id, 0)
    return max(1, takes - spent) if scene.running else 1


def work_on(play: Play, weapon: Gear, takes: int = 1, action: str = "action") -> None:
    """Puts in one of the actions that it takes, which has been paid for. The last one fills the weapon."""
    actor, rounds = play.actor, chosen(play, weapon)
    left = actions_left(play.scene, actor, weapon, takes) - 1
    what = f"{weapon.name} with {rounds.special.name}" if rounds.special else weapon.name
    if left:
        news = f"{actor} is reloading {what}: {count(left, f'more {action}')} to go."
    else:
        news = f"{actor} reloads {what}: {fill(play, weapon)}."
    spent = play.scene.recall(actor, RELOADING, {}).get(weapon.id, 0) + 1
    _keep(play, RELOADING, weapon, spent if left else None)
    if play[AMMUNITION] or not left:
        _keep(play, RELOADING_WITH, weapon, rounds.id if left else None)
    # Other sides are not told when it is ready, nor what anyone does between fights.
    play.summarise(news, f"{actor} reloads." if play.scene.running else "")
    play.result |= {"reloaded": not left}


def _keep(play: Play, key: str, weapon: Gear, value: object) -> None:
    kept = play.scene.recall(play.actor, key, {}) | {weapon.id: value}
    play.do(Remember(play.actor.id, key, {gun: each for gun, each in kept.items() if each} or None))


def fill(play: Play, weapon: Gear) -> str:
    rounds = chosen(play, weapon)
    if ammunition.changes(weapon, rounds):
        # First, since the rounds can change how many shots it holds.
        play.do(Load(weapon.id, rounds.special))
    system, actor = play.system, play.actor
    weapon = actor.item(weapon.id) or weapon
    if rounds.stack:
        alike = (each for each in ammunition.to_hand(system, actor, weapon) if each.special == rounds.special)
        filled = supplies.reload_from(weapon, rounds.stack, [each.stack for each in alike if each.stack])
    else:
        filled = system.reload(actor, weapon)
    play.do(*filled.effects)
    return filled.text


def at_once(play: Play, weapon: Gear) -> None:
    """Where it costs no action."""
    play.forbid(objection(play, weapon))
    work_on(play, weapon)


def from_the_sheet(play: Play, item: Gear, rounds: str | None = None) -> None:
    """In a fight, a weapon's own Reload button is the game's action by another way in."""
    fighting, item = play.system.fighting, play.actor.item(item.id) or item
    play.inputs |= {AMMUNITION: rounds} if rounds else {}
    worthwhile = supplies.needs_reload(item) or ammunition.changes(item, chosen(play, item))
    if play.scene.running and fighting.takes_reloads(item) and item.carried and worthwhile:
        fighting.reload_in_turn(play, item)
    else:
        at_once(play, item)


# A game's action is declared with these.


def can_change(play: Play, weapon: Gear) -> bool:
    """Whether they carry another kind than it is loaded with."""
    to_hand = ammunition.to_hand(play.system, play.actor, weapon)
    return weapon.carried and any(ammunition.changes(weapon, each) for each in to_hand)


def weapon_input(needs_it: Callable[[Gear], bool]) -> Pick:
    """Those that need it, and after them any full ones that could take another kind."""
    needy = something("weapon", "Weapon", needs_it)

    def options(play: Play) -> dict[str, str]:
        guns = filter(play.system.fighting.takes_reloads, play.actor.gear)
        listed = dict(needy.options(play))
        return listed | {gun.id: gun.name for gun in guns if gun.id not in listed and can_change(play, gun)}

    return replace(needy, options=options)


def ammunition_input(gun: Callable[[Play], Gear | None] = lambda play: play.which("weapon")) -> Pick:
    def options(play: Play) -> dict[str, str]:
        to_hand = ammunition.to_hand(play.system, play.actor, weapon) if (weapon := gun(play)) else ()
        return {each.id: each.label for each in to_hand}

    return Pick(AMMUNITION, "Ammunition", options=options)


def without_a_choice(play: Play, weapon: Gear | None = None) -> list[str]:
    """For `skips`: an ordinary reload asks nothing more."""
    weapon = weapon or play.which("weapon")
    stacks = ammunition.to_hand(play.system, play.actor, weapon) if weapon else []
    return [] if weapon and (len(stacks) > 1 or can_change(play, weapon)) else [AMMUNITION]


def likeliest(play: Play, needs_it: Callable[[Gear], bool]) -> dict[str, str]:
    """For `prefill`. The one gun that needs it picks itself, however many could take another kind."""
    needy = list(filter(needs_it, play.actor.gear))
    return {"weapon": needy[0].id} if len(needy) == 1 else {}


def buttons(play: Play, weapon: Gear, label: str = "Reload") -> Iterator[Suggestion]:
    """For `suggest`: the usual reload, and then one for each other kind that they carry."""
    yield Suggestion(label, {"weapon": weapon.id}, item=weapon.id)
    usual = chosen(play, weapon)
    for rounds in ammunition.kinds(play.system, play.actor, weapon):
        if rounds.special != usual.special:
            inputs = {"weapon": weapon.id, AMMUNITION: rounds.id}
            yield Suggestion(f"Load {rounds.label}", inputs, item=weapon.id, minor=True)
