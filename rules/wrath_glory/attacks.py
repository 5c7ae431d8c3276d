"""An attack, up to the point where it is known to hit or miss."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rules import supplies
from rules.audience import shared
from rules.combat.actions import Suggestion, action
from rules.combat.inputs import someone
from rules.combat.play import Play
from rules.combat.targets import likeliest_of, remember_target
from rules.effects import Hinder, MarkUsed, SetCharges, until_next_turn
from rules.fields import Choice, Flag, Mark, Whole, labelled
from rules.gear import Gear, Hindrance
from rules.modifiers import Term, spell_out, total
from rules.numbers import half
from rules.sheet import Sheet
from rules.wrath_glory import complications, rolling, weapons
from rules.wrath_glory.costs import Cost, held_fast, pay, unaffordable
from rules.wrath_glory.damage import follow_through
from rules.wrath_glory.news import News
from rules.wrath_glory.order import camp
from rules.wrath_glory.pool import DN, PoolTest, stat_test
from rules.wrath_glory.stats import head_count, members_left
from rules.wrath_glory.strikes import Strike
from rules.wrath_glory.weapons import UNARMED, chosen_weapon, is_melee

MOST_SUGGESTED = 4
EXTRAS = "Cover, more targets, bonuses"
RANGE_TERMS = {"short": Term("short range", 1), "long": Term("long range", 2, unit=DN)}
MANNERS = {"standard": "Standard", "charge": "Charge", "all_out": "All-out"}
MANNER_TERMS = {"charge": Term("charge", 1), "all_out": Term("all-out", 2)}
COVER = {"none": 0, "half": 1, "full": 2}
DN_FOR_EACH_FURTHER_TARGET = 2
PRONE_NEAR, PRONE_FAR = -2, 1


def _suggest(play: Play) -> Iterator[Suggestion]:
    for weapon in weapons.ready_weapons(play.actor)[:MOST_SUGGESTED] or [UNARMED]:
        yield Suggestion(f"Attack with {weapon.name}", {"weapon": weapon.id})


def _skips(play: Play) -> list[str]:
    weapon = chosen_weapon(play)
    skipped = ["range", "aim"] if is_melee(weapon) else ["manner"]
    if is_melee(weapon) or not weapon.profile.get("salvo"):
        skipped.append("full_auto")
    if is_melee(weapon) or not any(_seen_prone(play, each) for each in play.scene.sheets.values()):
        skipped.append("within_5m")
    return [*skipped, "further_targets"] if "blast" in weapon.traits else skipped


def _seen_prone(play: Play, sheet: Sheet) -> bool:
    prone = sheet.condition("prone")
    seen = prone is not None and play.sees(sheet) and (prone.visible or play.knows(sheet))
    return seen and sheet.id in (play["target"], *(play["further_targets"] or ()))


def _prefill(play: Play) -> dict[str, Any]:
    actor = play.actor
    target = likeliest_of(play, [each for each in play.scene.fighters if camp(each) != camp(actor)])
    distance = "short" if play["within_5m"] else "medium"
    return {"weapon": weapons.likeliest_weapon(actor).id, "target": target, "range": distance}


def _is_further(play: Play, sheet: Sheet) -> bool:
    return sheet.id not in (play.actor.id, play["target"])


@action(
    "Attack",
    weapons.WEAPON,
    someone("target", "Target"),
    replace(
        someone("further_targets", "Further targets", _is_further, required=False, many=True), group=EXTRAS
    ),
    Flag("within_5m", "Within 5 m of a prone target"),
    Choice("range", "Range", "medium", options=labelled("short", "medium", "long"), mark=Mark.UNVERIFIED),
    Choice("manner", "How", "standard", options=MANNERS, help="A charge or an all-out takes the whole turn."),
    Flag("aim", "Aim", help="Takes the Simple Action."),
    Flag("full_auto", "Full auto", help="Empties the weapon."),
    Choice("cover", "Cover", "none", options=labelled(*COVER), group=EXTRAS),
    replace(rolling.BONUS_DICE, group=EXTRAS),
    replace(rolling.BONUS_ICONS, group=EXTRAS),
    replace(rolling.WITH_WRATH, group=EXTRAS),
    Whole("dn_modifier", "Added to the DN", 0, low=-20, high=20, group=EXTRAS),
    cost=Cost.COMBAT.label,
    group="Attacks",
    objection=lambda play: unaffordable(play, Cost.COMBAT),
    suggest=_suggest,
    skips=_skips,
    prefill=_prefill,
)
def attack(play: Play) -> None:
    """Roll as many Icons as the target’s Defence."""
    weapon = chosen_weapon(play)
    targets = [play.who("target"), *play.several("further_targets")]
    play.forbid(weapons.unusable(play.actor, weapon), *_objections(play))
    test = _test(play, weapon, targets)
    play.working = test.pool_working
    _show_odds(play, weapon, test, targets)
    throw = play.attempt(test, "To hit", *targets).throw
    play.say(f"{test.pool_working}; rolled {throw}", rule="attacks")
    throw = rolling.with_any_reroll(play, throw, test.dn, *targets)
    dns = [_dn(play, weapon, target, test) for target in targets]
    _commit(play, weapon)
    rolling.read_wrath_die(play, throw)
    finish_strike(play, Strike(weapon.id, [target.id for target in targets], dns, throw)).tell(play)


def _show_odds(play: Play, weapon: Gear, test: PoolTest, targets: list[Sheet]) -> None:
    for target in targets[1:]:
        play.odds(f"To hit {target}", replace(test, base_dn=_defence(play, weapon, target)).chance, target)
    easiest = min(_defence(play, weapon, target) for target in targets)
    play.odds("Critical hit", replace(test, base_dn=easiest).critical_chance, *targets)
    if not all(map(play.knows, targets)):
        rolling.show_likely_icons(play, test)
    complications.show_odds(play, weapon, test)


def finish_strike(play: Play, strike: Strike) -> News:
    """For a first roll or a reroll."""
    throw, weapon = strike.throw, strike.weapon(play.scene)
    struck = [hit.target for hit in strike.hits(play.scene)]
    critical = bool(struck) and throw.glorious
    play.result |= {"hit": bool(struck), "critical": critical, "icons": throw.icons, "complicated": False}
    named = " and ".join(map(str, struck or [target for target, _ in strike.marks(play.scene)]))
    deed = f"{play.actor} {'critically hits' if critical else 'hits' if struck else 'misses'} {named}".strip()
    news = News(f"{deed} with {weapon.name}.", f"{deed}.")
    if critical:
        play.announce(f"{play.actor}’s hit is critical: the GM says what more it does.", rule="critical_hits")
    if throw.complicated and not throw.wrath_settled:
        return news + complications.complicate(play, strike)
    return news + follow_through(play, strike)


def _costs(play: Play) -> list[Cost]:
    if play["manner"] != "standard":
        return [Cost.FULL_ROUND]
    return [Cost.COMBAT, Cost.SIMPLE] if play["aim"] else [Cost.COMBAT]


def _objections(play: Play) -> Iterator[str]:
    yield from (unaffordable(play, cost) for cost in _costs(play) if cost != Cost.COMBAT)
    if play["manner"] == "charge":
        yield held_fast(play.actor)


def _test(play: Play, weapon: Gear, targets: list[Sheet]) -> PoolTest:
    actor, melee = play.actor, is_melee(weapon)
    stance = MANNER_TERMS.get(play["manner"]) if melee else RANGE_TERMS.get(play["range"])
    terms = [
        *filter(None, [stance]),
        Term("aim", int(play["aim"])),
        Term("Salvo", weapon.profile["salvo"] if play["full_auto"] else 0),
        Term("mob", half(members_left(actor)) if head_count(actor) else 0),
        Term("cover", COVER[play["cover"]], unit=DN),
        Term("further targets", DN_FOR_EACH_FURTHER_TARGET * (len(targets) - 1), unit=DN),
        Term("difficulty", play["dn_modifier"], unit=DN),
    ]
    skill = "weapon_skill" if melee else "ballistic_skill"
    test = stat_test(actor, skill, _defence(play, weapon, targets[0])).adjusted((), terms)
    return rolling.prepare(play, test, skill)


def _defence(play: Play, weapon: Gear, target: Sheet) -> int:
    near = is_melee(weapon) or play["within_5m"]
    prone = (PRONE_NEAR if near else PRONE_FAR) if target.has_condition("prone") else 0
    return max(1, play.system.derived(target)["defence"] + prone)


def _dn(play: Play, weapon: Gear, target: Sheet, test: PoolTest) -> int:
    defence = _defence(play, weapon, target)
    dn = max(1, defence + total(test.dn_terms))
    lying = " while prone" if target.has_condition("prone") else ""
    play.say(
        f"{spell_out(f'Against {target}: Defence {defence}{lying}', test.dn_terms)} = DN {dn}",
        shared([play.actor.audience, target.audience]),
        otherwise=spell_out(f"Against {target}: their Defence", test.dn_terms),
        rule="attacks",
    )
    return dn


def _commit(play: Play, weapon: Gear) -> None:
    """What the attack costs, hit or miss."""
    actor = play.actor
    for cost in _costs(play):
        pay(play, cost)
    if weapon != UNARMED:
        _use(play, weapon)
    remember_target(play, play.who("target"))
    if play.scene.running and play["manner"] == "all_out":
        play.do(until_next_turn(actor.id, "all-out"))


def _use(play: Play, weapon: Gear) -> None:
    play.do(MarkUsed(weapon.id))
    if play["full_auto"]:
        play.do(Hinder(weapon.id, Hindrance.OUT_OF_AMMO), *[SetCharges(weapon.id, 0)] * bool(weapon.charges))
        play.say(f"Full auto empties {weapon.name}.", rule="ammunition")
    elif weapons.is_counted(weapon):
        outcome = supplies.spend(weapon, 1)
        play.do(*outcome.effects)
        play.say(f"{weapon.name}: {outcome.text}.", rule="ammunition")
