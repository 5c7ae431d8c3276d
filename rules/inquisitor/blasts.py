"""A grenade going off. There is no map, so the GM says who is near enough."""

from rules.combat.actions import Timing, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.combat.riders import set_off
from rules.gear import Gear
from rules.inquisitor.damage import EXTRAS
from rules.inquisitor.injuries import land, roll_hit
from rules.inquisitor.situations import Attack
from rules.inquisitor.vocabulary import THROWN
from rules.inquisitor.weapons import damage_of
from rules.notation import Notation
from rules.qualities.vocabulary import ON_A_HIT, RANGED
from rules.sheet import Sheet


def explode(play: Play, grenade: Gear, on: Sheet | None = None) -> None:
    """Hits whoever it went off `on`, and asks the GM about everyone else."""
    damage, attack = damage_of(grenade), Attack.of(play, grenade, RANGED, THROWN)
    if damage is None and not attack.on(play.scene, None).qualities.have_a_rider(ON_A_HIT):
        return
    if on:
        _catch(play, on, damage, attack)
    if play.scene.sheets.keys() - {on.id if on else None}:
        reach = f" ({grenade.profile['blast']} yards)" if grenade.profile.get("blast") else ""
        play.ask(
            play.actor,
            "blast",
            f"Who{' else' if on else ''} is in the blast of {play.actor}’s {grenade.name}{reach}?",
            for_gm=True,
            damage=str(damage or ""),
            hit=on.id if on else None,
            attack=attack.packed(),
            extras={each.key: play[each.key] for each in EXTRAS if play[each.key]},
        )


def _catch(
    play: Play, victim: Sheet, damage: Notation | None, attack: Attack | None, by: Sheet | None = None
) -> None:
    """A gas does no damage, and still has its riders."""
    if damage:
        land(play, victim, roll_hit(play, victim, damage, by, attack=attack))
    elif attack:
        set_off(play, attack.on(play.scene, victim), ON_A_HIT)


@action(
    "Blast",
    someone(
        "caught",
        "Caught in it",
        lambda play, sheet: sheet.id != play.carried["hit"],
        required=False,
        many=True,
    ),
    *EXTRAS,
    timing=Timing.PROMPT,
    skips=lambda play: [] if play.carried.get("damage") else [each.key for each in EXTRAS],
    prefill=lambda play: play.carried.get("extras", {}),
)
def blast(play: Play) -> None:
    """Each of them takes a hit of their own."""
    damage = Notation.read(play.carried["damage"]) if play.carried["damage"] else None
    attack = Attack.unpacked(play.scene, play.carried.get("attack"))
    for victim in play.several("caught"):
        play.announce(f"{victim} is caught in the blast.", rule="grenade")
        _catch(play, victim, damage, attack, by=victim)
    # The same words whoever was caught, since some of them may be hidden.
    play.summarise_for_all(f"The dust settles from {play.actor}’s grenade.")
