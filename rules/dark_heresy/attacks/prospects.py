"""What an attack's form says of the damage to come, which may be rolled with no form of its own."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache

from rules.combat.play import USING, WITHOUT, Play
from rules.dark_heresy.attacks.damage import locations_of
from rules.dark_heresy.attacks.impacts import Impact, degrees_for_a_die, impacts_of
from rules.dark_heresy.attacks.wounding import Reckoning
from rules.dark_heresy.checks import FATE_BONUS, FATE_REROLL, chance_that
from rules.dark_heresy.core.heeding import offer_effects
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.rolls import DegreeTest
from rules.dark_heresy.strike import Strike
from rules.modifiers import Term
from rules.qualities.quality import Quality
from rules.qualities.vocabulary import DEGREES

LABEL = "To hit and wound, barring evasion and force fields"


def offer_damage_lines(play: Play, strike: Strike, most_degrees: int = 1) -> Strike:
    """Gives the strike with what was ticked and unticked, for a damage roll that comes later."""
    if not (play[USING] or play[WITHOUT] or play.previewing):
        return strike
    if strike.deals_damage:
        _offer_lines(play, strike, most_degrees)
    else:
        offer_effects(play, situation_of(play.scene, strike))
    changed = {label: box.applied for label, box in play.considerations.items() if box.applied == box.offered}
    return replace(strike, decided=changed)


def _offer_lines(play: Play, strike: Strike, most_degrees: int) -> None:
    """A box whose amount depends on the roll shows none."""
    impacts_of(play, replace(strike, degrees=1), ["body"])
    if most_degrees > 1 and _degrees_matter(play, strike):
        least = dict(play.considerations)
        impacts_of(play, replace(strike, degrees=most_degrees), ["body"])
        for label, box in play.considerations.items():
            if box != least.get(label):
                play.considerations[label] = replace(box, term=Term(label, 0))


def show_prospects(play: Play, strike: Strike, test: DegreeTest, hits_at: Callable[[int], int]) -> None:
    """`hits_at` gives the hits for some degrees of success."""
    target = play.scene.sheets[strike.target]
    # A switch may cost the very fate point that the roll takes.
    uncertain = strike.switches and {FATE_BONUS, FATE_REROLL}.intersection(test.terms)
    if uncertain or not (strike.deals_damage and play.previewing and play.knows(target) and test.chance):
        return
    aside = Play(play.scene, play.actor.id, runner=play.runner)
    aside.inputs, reckoning = play.inputs, Reckoning(aside, target)

    @cache
    def impact(degrees: int, location: str) -> Impact:
        return impacts_of(aside, replace(strike, degrees=degrees), [location])[0]

    wounding = Fraction(0)
    for (degrees, locations), rolls in _outcomes(play, strike, test, hits_at).items():
        if (chance := reckoning.chance([impact(degrees, each) for each in locations])) is None:
            return
        wounding += chance * rolls / 100
    with_any_reroll = chance_that(play.actor, test, lambda rolled: rolled.success) / test.chance
    play.odds(LABEL, wounding * with_any_reroll)


def _outcomes(
    play: Play, strike: Strike, test: DegreeTest, hits_at: Callable[[int], int]
) -> Counter[tuple[int, tuple[str, ...]]]:
    """How many rolls hit these locations by these degrees. Degrees that change nothing all count as 1."""
    matter, outcomes = _degrees_matter(play, strike), Counter[tuple[int, tuple[str, ...]]]()
    for rolled in filter(lambda each: each.success, test.every_roll):
        locations = locations_of(strike, rolled.roll, hits_at(rolled.degrees))
        outcomes[rolled.degrees if matter else 1, tuple(locations)] += 1
    return outcomes


def _degrees_matter(play: Play, strike: Strike) -> bool:
    attack = situation_of(play.scene, replace(strike, degrees=1))
    concerned = (*attack.qualities, *attack.for_foe().qualities)
    return bool(degrees_for_a_die(play, replace(strike, degrees=1))) or any(
        _counts_degrees(each.quality) for each in concerned
    )


def _counts_degrees(quality: Quality) -> bool:
    return DEGREES in (
        *(each.word for each in quality.checks),
        *(each.amount.quantity for each in quality.lines),
    )
