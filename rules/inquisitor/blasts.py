"""A grenade going off. There is no map, so the GM says who is near enough."""

from rules.combat.actions import Timing, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.gear import Gear
from rules.inquisitor.injuries import land, roll_hit
from rules.inquisitor.weapons import damage_of
from rules.notation import Notation
from rules.sheet import Sheet


def explode(play: Play, grenade: Gear, on: Sheet | None = None) -> None:
    """Hits whoever it went off `on`, and asks the GM about everyone else."""
    damage = damage_of(grenade)
    if damage is None:
        return
    if on:
        land(play, on, roll_hit(play, on, damage))
    if play.scene.sheets.keys() - {on.id if on else None}:
        reach = f" ({grenade.profile['blast']} yards)" if grenade.profile.get("blast") else ""
        text = f"Who{' else' if on else ''} is in the blast of {play.actor}’s {grenade.name}{reach}?"
        play.ask(play.actor, "blast", text, for_gm=True, damage=str(damage), hit=on.id if on else None)


@action(
    "Blast",
    someone(
        "caught",
        "Caught in it",
        lambda play, sheet: sheet.id != play.carried["hit"],
        required=False,
        many=True,
    ),
    timing=Timing.PROMPT,
)
def blast(play: Play) -> None:
    """Each of them takes a hit of their own."""
    damage = Notation.read(play.carried["damage"])
    for victim in play.several("caught"):
        play.announce(f"{victim} is caught in the blast.", rule="grenade")
        land(play, victim, roll_hit(play, victim, damage, by=victim))
    # The same words whoever was caught, since some of them may be hidden.
    play.summarise_for_all(f"The dust settles from {play.actor}’s grenade.")
