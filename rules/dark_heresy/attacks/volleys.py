"""How many shots an attack spends, how many hit, and whom."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.combat.figures import Figure, figure
from rules.combat.play import Play
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.core.weapons import is_melee
from rules.dark_heresy.strike import Strike
from rules.modifiers import spell_out
from rules.qualities.situation import Adjustment, Situation
from rules.sheet import Sheet


@dataclass(frozen=True)
class Spread:
    """Who else the hits of one attack may go to."""

    others: tuple[str, ...] = ()
    # Otherwise the first hit is the target's, and the rest go round in order.
    at_random: bool = False

    def shared_out(self, play: Play, strike: Strike) -> list[Strike]:
        """One strike for each who is hit."""
        exposed = [play.scene.sheets[each] for each in (strike.target, *self.others)]
        victims = Counter(
            (one_of(play, exposed) if self.at_random else exposed[number % len(exposed)]).id
            for number in range(strike.hits)
        )
        return [
            replace(
                strike,
                target=victim,
                hits=hits,
                angle=strike.angle if victim == strike.target else {},
                leads=not place,
            )
            for place, (victim, hits) in enumerate(victims.items())
        ]


def one_of(play: Play, sheets: list[Sheet]) -> Sheet:
    if len(sheets) == 1:
        return sheets[0]
    faces = ", ".join(f"{face} {each}" for face, each in enumerate(sheets, start=1))
    return sheets[play.die(len(sheets), f"Who is hit: {faces}") - 1]


def shots_fired(play: Play, situation: Situation, strike: Strike) -> Figure:
    if is_melee(strike.weapon):
        return Figure(0)
    return figure(play, situation, "shots", max(1, MODES[strike.mode].shots(strike.weapon)))


def hits_scored(play: Play, situation: Situation, strike: Strike, degrees: int) -> Figure:
    """Storm doubles only what the rate of fire allows, and not a hit that another quality adds."""
    hits = MODES[strike.mode].hits(situation.bearer, strike.weapon, degrees)
    storm = [Adjustment("Storm", hits)] * situation.has("storm")
    return figure(play, situation.knowing(degrees=degrees), "hits", hits, also=storm)


def told(play: Play, label: str, worked: Figure, least: int) -> int:
    """Its value, with the sum if a quality had any part in it."""
    value = max(least, worked.value)
    if worked.terms:
        play.say(f"{label}: {spell_out(str(worked.start), worked.terms)} = {value}.", rule="shots_and_hits")
    return value
