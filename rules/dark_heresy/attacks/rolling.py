"""The roll to hit, which every kind of attack goes through."""

from dataclasses import dataclass, replace

from rules.combat.play import Play
from rules.combat.targets import remember_target
from rules.dark_heresy.attacks import jams, strays
from rules.dark_heresy.attacks.aiming import aim_term, lose_aim
from rules.dark_heresy.attacks.landing import launch
from rules.dark_heresy.attacks.modes import MODES
from rules.dark_heresy.attacks.modifiers import terms_for
from rules.dark_heresy.chapter import hooks
from rules.dark_heresy.checks import chance_that, prepared, take
from rules.dark_heresy.core import weapons
from rules.dark_heresy.core.pairs import keep_up
from rules.dark_heresy.core.provoking import provoke_by_shooting, shooting_objection
from rules.dark_heresy.rolls import DegreeRoll, DegreeTest
from rules.dark_heresy.strike import Strike
from rules.numbers import count


@dataclass(frozen=True)
class Attempt:
    strike: Strike
    rolled: DegreeRoll
    misfired: bool

    @property
    def hits(self) -> int:
        return self.strike.hits if self.rolled.success else 0


def objections(play: Play, strike: Strike) -> list[str]:
    weapon, target = strike.weapon, play.scene.sheets[strike.target]
    unusable = weapons.unusable(play, weapon, MODES[strike.mode].shots(weapon))
    too_close = "" if weapons.is_melee(weapon) else shooting_objection(play, weapon, target)
    return [unusable, too_close, *(hook(play, strike) for hook in hooks(play.scene).objections)]


def roll_to_hit(play: Play, strike: Strike, label: str = "To hit") -> Attempt:
    """Takes it as far as the attacker's own dice go. The action has been checked and paid for."""
    strike = replace(strike, aim=aim_term(play.scene, play.actor).amount)
    weapon, mode = strike.weapon, MODES[strike.mode]
    misfires_from = jams.fails_from(weapon, mode)
    test = prepared(play, "ws" if weapons.is_melee(weapon) else "bs", *terms_for(play.scene, strike))
    test = replace(test, always_fails_from=min(test.always_fails_from, misfires_from))
    _show_odds(play, strike, test, misfires_from)
    rolled = take(play, test, label, rule="attacks")
    hits = mode.hits(play.actor, weapon, rolled.degrees)
    strike = replace(strike, roll=rolled.roll, degrees=rolled.degrees, hits=hits)
    _expend(play, strike)
    for hook in hooks(play.scene).rolled:
        strike = hook(play, strike, rolled)
    if rolled.roll >= misfires_from:
        jams.misfire(play, weapon)
    elif rolled.success:
        launch(play, strike)
        strays.spread_blast(play, strike, strike.caught)
    else:
        strays.go_astray(play, strike)
    return Attempt(strike, rolled, rolled.roll >= misfires_from)


def report(play: Play, *attempts: Attempt, doing: str = "") -> None:
    """`doing` goes before the outcome: "charges, and "."""
    first, hits = attempts[0], sum(each.hits for each in attempts)
    actor, target, weapon = play.actor, play.scene.sheets[first.strike.target], first.strike.weapon
    trouble = ("overheats" if jams.overheats(weapon) else "jams") if first.misfired else ""
    outcome = f"{'hits' if hits else 'misses'} {target}" + (f" {count(hits, 'time')}" if hits > 1 else "")
    used = " and ".join(each.strike.weapon.name for each in attempts)
    play.summarise(
        f"{actor} {doing}{outcome} with {used}{trouble and f', which {trouble}'}.",
        f"{actor} {doing}{outcome}.",
    )
    play.result = {
        "hit": bool(hits),
        "hits": hits,
        "degrees": first.rolled.degrees,
        "jammed": trouble == "jams",
        "overheated": trouble == "overheats",
    }


def _show_odds(play: Play, strike: Strike, test: DegreeTest, misfires_from: int) -> None:
    mode, weapon = MODES[strike.mode], strike.weapon

    def several(rolled: DegreeRoll) -> bool:
        return rolled.success and mode.hits(play.actor, weapon, rolled.degrees) > 1

    def misfires(rolled: DegreeRoll) -> bool:
        return rolled.roll >= misfires_from

    def astray(rolled: DegreeRoll) -> bool:
        missed = not rolled.success and not misfires(rolled)
        return missed and bool(strays.at_risk(play.scene, strike, rolled.degrees))

    outcomes = {
        "To hit more than once": several,
        "To overheat" if jams.overheats(weapon) else "To jam": misfires,
        "To hit someone else": astray,
    }
    for label, happens in outcomes.items():
        if chance := chance_that(play.actor, test, happens):
            play.odds(label, chance)


def _expend(play: Play, strike: Strike) -> None:
    weapon, target = strike.weapon, play.scene.sheets[strike.target]
    weapons.wield(play, weapon, MODES[strike.mode].shots(weapon))
    lose_aim(play)
    remember_target(play, target)
    if not weapons.is_melee(weapon):
        keep_up(play, play.actor, target)
        provoke_by_shooting(play, weapon)
