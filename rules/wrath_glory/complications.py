"""A 1 on the Wrath die of an attack. The damage waits, since the attack may turn out to go astray."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from typing import Any

from rules.combat import riders
from rules.combat.actions import Suggestion, Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.effects import AddCondition, Hinder, Remember
from rules.fields import Text
from rules.gear import NEARLY_A_FAULT, Gear, Hindrance
from rules.sheet import Sheet
from rules.wrath_glory import footing, mishaps, rolling
from rules.wrath_glory.complication_table import ROW_FOR, ROWS, Row, chances
from rules.wrath_glory.damage import follow_through
from rules.wrath_glory.news import News
from rules.wrath_glory.pool import PoolTest
from rules.wrath_glory.situations import Declaration
from rules.wrath_glory.strikes import Strike
from rules.wrath_glory.vocabulary import ON_A_COMPLICATION
from rules.wrath_glory.weapons import WEAPON, chosen_weapon, is_too_heavy, likeliest_weapon

INVENTED = "invented"


def show_odds(play: Play, weapon: Gear, test: PoolTest) -> None:
    """Before an attack is rolled."""
    chance = Fraction(0) if _is_proof(play, weapon) else test.wrath_chance(1)
    rows = chances(play.actor, weapon)
    play.odds("Complication", chance)
    if breaks := chance * sum(rows[name] for name in rows if ROWS[name].hindrance in NEARLY_A_FAULT):
        play.odds("Jam or malfunction", breaks)


def complicate(play: Play, strike: Strike) -> News:
    """Opens the complication, unless the weapon shrugs it off."""
    actor, weapon = play.actor, strike.weapon(play.scene)
    if _is_proof(play, strike.declared.situation(play, weapon).weapon):
        play.do(Remember(actor.id, "proved_reliable", [*_proved(play), weapon.id]))
        play.say(f"{weapon.name} is Reliable, and ignores its first complication.", rule="reliable")
        return follow_through(play, strike)
    rolling.keep_failure(play, None)
    if hit := bool(strike.hits(play.scene)):
        _hold(play, [*_held(play), strike.packed])
    question = f"{actor} has a complication with {weapon.name}{', to settle before damage' * hit}."
    play.ask(actor, "complication", question, strike=strike.packed, held=hit)
    _set_off_riders(play, weapon, strike.declared, *(target for target, _ in strike.marks(play.scene)[:1]))
    play.result["complicated"] = True
    return News.for_all("There is a complication.")


def _set_off_riders(play: Play, weapon: Gear, declared: Declaration, target: Sheet | None = None) -> None:
    riders.set_off(play, declared.situation(play, weapon, target), ON_A_COMPLICATION)


def _proved(play: Play) -> list[str]:
    return list(play.scene.recall(play.actor, "proved_reliable", ()))


def _is_proof(play: Play, weapon: Gear) -> bool:
    return play.system.lexicon.of_gear(weapon).has("reliable") and weapon.id not in _proved(play)


def _held(play: Play) -> list[dict[str, Any]]:
    """Hits whose damage is waiting. They are kept here too, so as to outlive a prompt that is dismissed."""
    return list(play.scene.recall(play.actor, "held_hits", ()))


def _hold(play: Play, hits: list[dict[str, Any]]) -> None:
    play.do(Remember(play.actor.id, "held_hits", hits or None))


def _release(play: Play, strike: Strike) -> bool:
    """False if its damage has been dealt already."""
    held = [Strike.unpacked(each) for each in _held(play)]
    if strike not in held:
        return False
    held.remove(strike)
    _hold(play, [each.packed for each in held])
    return True


def _strike(play: Play) -> Strike | None:
    return Strike.unpacked(play.carried["strike"]) if play.carried else None


def _weapon(play: Play) -> Gear:
    strike = _strike(play)
    return strike.weapon(play.scene) if strike else chosen_weapon(play)


def _rows(play: Play) -> dict[str, str]:
    return {name: ROWS[name].title for name in chances(play.actor, _weapon(play))}


def _skips(play: Play) -> Collection[str]:
    return ("weapon",) if play.carried else ()


@action(
    "Complication",
    WEAPON,
    Text("description", "Write your own"),
    Pick("row", "Row", options=_rows, group="Or pick a row"),
    group="Attacks",
    timing=Timing.ALWAYS,
    skips=_skips,
    prefill=lambda play: {"weapon": likeliest_weapon(play.actor).id},
)
def complication(play: Play) -> None:
    """Make one up together, pick a row of the table, or leave both alone and roll d66."""
    weapon, strike, invented = _weapon(play), _strike(play), play["description"]
    row = ROWS[play["row"]] if play["row"] else None if invented else _roll(play, weapon)
    news = _befall(play, row, weapon) if row else News.for_all(f"{play.actor} has a complication.")
    if invented:
        news += News(invented if invented[-1] in ".!?" else f"{invented}.")
    if not strike:
        _set_off_riders(play, weapon, Declaration().knowing(too_heavy=_is_unsupported(play, weapon)))
    unresolved = strike and (not play.carried["held"] or _release(play, strike))
    if row and row.question == "stray_hit":
        mishaps.ask_what_is_hit(
            play, weapon, strike.targets if strike else (), strike.declared if strike else None
        )
    elif strike and unresolved:
        news += follow_through(play, strike)
    news.tell(play)
    play.result = {"complication": row.name if row else INVENTED}


def _is_unsupported(play: Play, weapon: Gear) -> bool:
    heavy = is_too_heavy(play.system.lexicon.of_gear(weapon), play.actor)
    return heavy and not footing.is_braced(play, weapon)


def _roll(play: Play, weapon: Gear) -> Row:
    while True:
        for name, chance in chances(play.actor, weapon).items():
            play.odds(ROWS[name].title, chance)
        roll = play.d66("Complication, tens first")
        row = ROW_FOR[roll]
        if not (reason := row.why_not(play.actor, weapon)):
            play.say(f"Rolled {roll}: {row.title}.", rule="complications")
            return row
        play.say(f"Rolled {roll}: {row.title}, but {reason}. Roll again.", rule="complications")


def _befall(play: Play, row: Row, weapon: Gear) -> News:
    actor = play.actor
    if row.hindrance:
        play.do(Hinder(weapon.id, Hindrance(row.hindrance)))
    elif row.condition:
        play.do(AddCondition(actor.id, Condition(row.condition, until=Until(row.lasts))))
    elif row.question == "drop_item":
        mishaps.ask_what_is_dropped(play, weapon)
    if row.until:
        play.say(f"To end it: {row.until}.", rule="remedies")
    text = row.text.format(who=actor, weapon=weapon.name)
    # What is wrong with a weapon is its own side's business.
    return News(text, f"{actor} has a complication." if row.hindrance else text)


def _suggest_release(play: Play) -> Iterator[Suggestion]:
    if _held(play):
        yield Suggestion("Skip ahead to the damage")


@action(
    "Skip ahead to the damage",
    group="Attacks",
    timing=Timing.ALWAYS,
    gm_only=True,
    objection=lambda play: "" if _held(play) else "No hit is waiting for its damage.",
    suggest=_suggest_release,
)
def finish_attack(play: Play) -> None:
    """For a hit whose complication was dismissed, or need not be waited for."""
    news = News.for_all(f"{play.actor}’s attack is settled.")
    for strike in map(Strike.unpacked, _held(play)[:1]):
        _release(play, strike)
        news += follow_through(play, strike)
    news.tell(play)
