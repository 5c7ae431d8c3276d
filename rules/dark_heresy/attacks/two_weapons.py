"""A weapon in each hand."""

from collections.abc import Iterator, Sequence

from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.dark_heresy.attacks import rolling
from rules.dark_heresy.attacks.modes import MODES, open_to
from rules.dark_heresy.core import weapons
from rules.dark_heresy.core.provoking import TWO_HANDED
from rules.dark_heresy.core.situations import suits
from rules.dark_heresy.strike import Strike
from rules.gear import Gear
from rules.modifiers import Term

PENALTY, AMBIDEXTROUS = -20, 10
HALF_ACTIONS = ("standard", "burst", "full_auto")
WIELDER, MASTER = "two_weapon_wielder", "two_weapon_master"


def roll_for_each(play: Play, strikes: Sequence[Strike]) -> list[rolling.Attempt]:
    """Someone without the talent can use two only in a charge, where any penalty is left to the table."""
    trained = all(_can_pair(play, each.weapon) for each in strikes)
    penalty = [_penalty(play)] if len(strikes) > 1 else []
    terms, offers = (penalty, []) if trained else ([], penalty)
    return [
        rolling.roll_to_hit(play, each, f"To hit with {each.weapon.name}", terms=terms, offers=offers)
        for each in strikes
    ]


def second_skips(play: Play) -> Iterator[str]:
    if (play["mode"] and MODES[play["mode"]].full_action) or not _seconds(play):
        yield SECOND_WEAPON.key
    if not play[SECOND_WEAPON.key]:
        yield SECOND_MODE.key


def _penalty(play: Play) -> Term:
    talents = play.system.lexicon.of_sheet(play.actor)
    if talents.has(MASTER):
        return Term("two weapons", 0)
    if talents.has("ambidextrous"):
        return Term("two weapons, Ambidextrous", PENALTY + AMBIDEXTROUS)
    return Term("two weapons", PENALTY)


def _can_pair(play: Play, weapon: Gear) -> bool:
    talents = play.system.lexicon.of_sheet(play.actor)
    return talents.has(MASTER) or suits(talents, WIELDER, weapon)


def _seconds(play: Play) -> dict[str, str]:
    def fits(item: Gear) -> bool:
        return weapons.is_weapon(item) and _can_pair(play, item) and _takes_one_hand(item)

    first = weapons.chosen_weapon(play)
    others = weapons.at_hand(play.actor, fits) if fits(first) else []
    return {each.id: each.name for each in others if each.id != first.id and open_to(each, HALF_ACTIONS)}


def _takes_one_hand(weapon: Gear) -> bool:
    return weapon.profile.get("class") not in TWO_HANDED


def _second_modes(play: Play) -> dict[str, str]:
    second = play.which(SECOND_WEAPON.key)
    return open_to(second, HALF_ACTIONS) if second else {}


SECOND_WEAPON = Pick("second_weapon", "And with", options=_seconds)
SECOND_MODE = Pick("second_mode", "How, with that", "standard", options=_second_modes)
