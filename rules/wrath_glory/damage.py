"""From a hit to its damage: shifting sixes, the extra dice, and whoever else a blast catches."""

from collections.abc import Sequence
from dataclasses import asdict

from rules.combat.actions import Timing, action
from rules.combat.inputs import Pick, someone
from rules.combat.play import Play
from rules.fields import Whole
from rules.gear import Gear
from rules.modifiers import Term, spell_out, total
from rules.numbers import count
from rules.sheet import Sheet
from rules.wrath_glory import glory, rolling
from rules.wrath_glory.harm import Blow, resilience_against, suffer
from rules.wrath_glory.news import News
from rules.wrath_glory.pool import chance_of_icons, icons_on
from rules.wrath_glory.stats import head_count, rating
from rules.wrath_glory.strikes import Hit, Shift, Strike, shifts
from rules.wrath_glory.weapons import does_damage, is_melee


def follow_through(play: Play, strike: Strike) -> News:
    """Rolls the damage straight away, unless there is something to choose first."""
    if not strike.hits(play.scene):
        failure = rolling.Failure("attack", strike.packed, strike.throw, min(strike.dns))
        return rolling.keep_failure(play, failure)
    rolling.keep_failure(play, None)
    first, *others = shifts(play, strike)
    if not others:
        return _shift_and_deal(play, strike, first)
    play.ask(play.actor, "shift", f"{play.actor} has sixes to shift before damage.", strike=strike.packed)
    return News()


def deal(play: Play, weapon: Gear, hits: Sequence[Hit], shifted: int = 0) -> News:
    """One damage roll serves for everyone who is hit."""
    if not does_damage(weapon):
        play.say(f"{weapon.name} has no damage figure, so the GM says what it does.", rule="damage")
        return News()
    ap = abs(weapon.profile.get("ap", 0))
    blow = Blow(_roll_damage(play, weapon, shifted, hits, ap), ap)
    news = sum((suffer(play, hit, blow) for hit in hits), News(f"{blow.damage} damage."))
    if "blast" in weapon.traits:
        struck = [hit.target.id for hit in hits]
        question = f"Who else is in the blast of {play.actor}’s {weapon.name}?"
        play.ask(play.actor, "blast", question, for_gm=True, blow=asdict(blow), struck=struck)
    return news


def _shift_and_deal(play: Play, strike: Strike, way: Shift) -> News:
    if way.dice:
        play.say(f"{count(way.dice, 'six', 'sixes')} shifted to damage.", rule="shifting")
    if way.glory:
        glory.earn(play, "a shifted six")
    return deal(play, strike.weapon(play.scene), strike.hits(play.scene, way.dice + way.glory), way.dice)


def _roll_damage(play: Play, weapon: Gear, shifted: int, hits: Sequence[Hit], ap: int) -> int:
    base, dice = weapon.profile.get("damage", 0), weapon.profile.get("extra_dice", 0) + shifted
    terms = [Term("Strength", rating(play.actor, "strength") if is_melee(weapon) else 0)]
    play.working = f"{spell_out(f'{weapon.name} {base}', terms)} + the Icons on {count(dice, 'die', 'dice')}"
    for target in (hit.target for hit in hits):
        short = resilience_against(play, target, ap) - base - total(terms)
        play.odds(f"To wound {target}", chance_of_icons(dice, short + 1), target)
    icons = icons_on(play.roll(dice, 6, "Extra damage dice"))
    terms.append(Term(f"on {count(dice, 'extra die', 'extra dice')}", icons))
    play.say(f"Damage: {spell_out(f'{weapon.name} {base}', terms)} = {base + total(terms)}", rule="damage")
    return int(base + total(terms))


def _ways(play: Play) -> dict[str, Shift]:
    return {way.key: way for way in shifts(play, Strike.unpacked(play.carried["strike"]))}


def _labelled_ways(play: Play) -> dict[str, str]:
    ways, pool = _ways(play), glory.pool_of(play.scene, play.actor).label
    matters = len({way.struck for way in ways.values()}) > 1
    return {key: way.label(pool) + f", hitting {way.struck}" * matters for key, way in ways.items()}


@action(
    "Shift sixes",
    Pick("spend", "Spend them on", options=_labelled_ways, required=True),
    timing=Timing.PROMPT,
    prefill=lambda play: {"spend": next(iter(_ways(play)))},
)
def shift(play: Play) -> None:
    """Each six that the hit does not need is worth a damage die. One can go to the side’s pool instead."""
    strike = Strike.unpacked(play.carried["strike"])
    news = _shift_and_deal(play, strike, _ways(play)[play["spend"]])
    (News.for_all(f"{play.actor}’s attack lands.") + news).tell(play)


def _not_yet_hit(play: Play, sheet: Sheet) -> bool:
    return sheet.id not in play.carried["struck"]


@action(
    "Blast",
    someone("caught", "Also caught", _not_yet_hit, required=False, many=True),
    Whole("members", "Members of each mob caught", 1, low=1, high=99),
    timing=Timing.PROMPT,
    skips=lambda play: () if any(map(head_count, play.several("caught"))) else ("members",),
)
def blast(play: Play) -> None:
    """Everyone who is ticked takes the same damage."""
    blow, news = Blow(**play.carried["blow"]), News()
    for sheet in play.several("caught"):
        outcome = suffer(play, Hit(sheet, play["members"]), blow)
        if sheet.hidden:
            play.say(outcome.text, sheet.audience, rule="attacks")
        else:
            news += outcome
    reach = "spreads" if news.text else "catches nobody else in sight"
    (News.for_all(f"{play.actor}’s blast {reach}.") + news).tell(play)
