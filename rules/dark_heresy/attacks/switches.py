"""What an attacker can choose to switch on for one attack: a power setting, or a talent."""

from dataclasses import replace

from rules.combat.figures import SWITCHES, switches_input
from rules.combat.play import Play
from rules.dark_heresy.core.situations import situation_of
from rules.dark_heresy.core.weapons import chosen_weapon, is_melee
from rules.dark_heresy.strike import Strike
from rules.gear import Gear
from rules.qualities.quality import Rated, When
from rules.qualities.situation import Situation, is_switched
from rules.qualities.vocabulary import MELEE, RANGED, SWITCHED_ON

MAXIMAL = "maximal"
# The metres that it adds to whichever of these a profile has.
_AT_MAXIMAL = {"range": 10, "blast": 2}


def chosen_weapons(play: Play) -> list[Gear]:
    second = play.which("second_weapon")
    return [chosen_weapon(play), second] if second else [chosen_weapon(play)]


def shooting_with(play: Play) -> Gear | None:
    return next((each for each in chosen_weapons(play) if not is_melee(each)), None)


def switched_on(play: Play, weapon: Gear) -> tuple[str, ...]:
    """Of two weapons, each takes only those that suit it."""
    return tuple(each for each in play[SWITCHES] or () if each in _offered_with(play, weapon))


def as_fired(play: Play, weapon: Gear) -> Gear:
    if MAXIMAL not in switched_on(play, weapon):
        return weapon
    profile = weapon.profile
    further = {key: profile[key] + metres for key, metres in _AT_MAXIMAL.items() if profile.get(key)}
    return replace(weapon, profile={**profile, **further})


def switch_skips(play: Play) -> tuple[str, ...]:
    return () if _options(play) else (SWITCHES,)


def _so_far(play: Play, weapon: Gear | None = None) -> Situation:
    strike = Strike(play.actor.id, "", weapon or chosen_weapon(play), play["mode"] or "standard")
    return situation_of(play.scene, strike)


def _offered_with(play: Play, weapon: Gear) -> dict[str, str]:
    lexicon = play.system.lexicon
    # A form asks this for each of its inputs, and most attacks have nothing to offer.
    if not any(map(is_switched, (*lexicon.of_gear(weapon), *lexicon.of_sheet(play.actor)))):
        return {}
    situation = _so_far(play, weapon)
    return {each.key: each.label for each in situation.qualities if _could_apply(situation, each)}


def _options(play: Play) -> dict[str, str]:
    return {key: label for each in chosen_weapons(play) for key, label in _offered_with(play, each).items()}


def _could_apply(situation: Situation, rated: Rated) -> bool:
    """A talent for shooting is not offered with a sword."""
    quality = rated.quality

    def suits(when: When) -> bool:
        reach = tuple(row for row in when if all(check.word in (MELEE, RANGED) for check in row))
        switched = any(check.word == SWITCHED_ON for row in when for check in row)
        return switched and situation.holds(reach, rated)

    whens = (part.when for parts in (quality.lines, quality.grants, quality.riders) for part in parts)
    return not situation.facts.isdisjoint(quality.switch_for) or any(map(suits, whens))


USING = replace(switches_input(_so_far), options=_options)
