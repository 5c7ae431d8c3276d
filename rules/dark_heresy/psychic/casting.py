"""Casting a power that is on the sheet."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.combat.actions import Suggestion, action
from rules.combat.inputs import Pick, someone
from rules.combat.play import Play
from rules.dark_heresy.checks import MODIFIER
from rules.dark_heresy.costs import Cost, Subtype, pay, unaffordable
from rules.dark_heresy.cover.shelter import FACING, FLANKING, angle_of, angle_skips
from rules.dark_heresy.psychic.focus import focus, level_term, psy_rating
from rules.dark_heresy.psychic.manifesting import Casting, manifest
from rules.dark_heresy.psychic.powers import ACTIONS, ATTACKS, GROUP, WARDS, Effect
from rules.dark_heresy.psychic.warp import PSYKERS, Tempted, kind_of
from rules.errors import Invalid
from rules.fields import Flag
from rules.modifiers import Term
from rules.numbers import signed
from rules.sheet import Sheet, Talent

SIGN_READERS = ("Witch Hunter", "Knows the Signs")


@dataclass(frozen=True, kw_only=True)
class Level(Pick):
    """Chosen like any option, but a program will send it as a number."""

    def clean(self, value: object) -> str | list[str] | None:
        return super().clean(str(value))


def _power(play: Play) -> Talent | None:
    return play.actor.powers.get(play["power"] or "")


def _levels(play: Play) -> dict[str, str]:
    own, power = psy_rating(play.actor), _power(play)
    lowest = max(1, min(own, power.profile["minimum_rating"] if power else 1))

    def label(level: int) -> str:
        term = level_term(play, level)
        return (
            f"{level}: {'push' if level > own else 'hold back'} {signed(term.amount)}"
            if term.amount
            else str(level)
        )

    highest = own + PSYKERS[kind_of(play.actor)].most_push
    return {str(level): label(level) for level in range(lowest, highest + 1)}


def _price(power: Talent) -> tuple[Cost, list[Subtype]]:
    return Cost(ACTIONS[power.profile["action"]]), [Subtype.ATTACK] * (power.profile["effect"] in ATTACKS)


def _objection(play: Play) -> str:
    actor = play.actor
    if not actor.powers:
        return f"{actor} knows no psychic power."
    if not psy_rating(actor):
        return f"{actor} has no psy rating."
    reasons = [unaffordable(play, cost, *subtypes) for cost, subtypes in map(_price, actor.powers.values())]
    return reasons[0] if all(reasons) else ""


def _suggest(play: Play) -> Iterator[Suggestion]:
    if play.actor.powers:
        yield Suggestion("Cast a power")
    for key in play.actor.powers:
        yield Suggestion("Cast", {"power": key}, talent=key)


def _skips(play: Play) -> list[str]:
    power = _power(play)
    effect = power.profile["effect"] if power else None
    applies = {
        "target": effect not in WARDS,
        "inside": effect == Effect.DOME,
        "knows_the_signs": power and _is_subtle(power) and play["target"],
    }
    struck = play.who("target") if play["target"] and effect in ATTACKS else None
    return [*(key for key, asked in applies.items() if not asked), *angle_skips(play, struck, melee=False)]


def _prefill(play: Play) -> dict[str, Any]:
    return {"rating": str(max(1, psy_rating(play.actor)))}


def _is_subtle(power: Talent) -> bool:
    return bool(power.profile["subtle"]) and power.profile["effect"] not in ATTACKS


def _reads_signs(sheet: Sheet) -> bool:
    return bool(psy_rating(sheet)) or any(map(sheet.has_talent, SIGN_READERS))


@action(
    "Cast a power",
    Pick(
        "power",
        "Power",
        required=True,
        options=lambda play: {key: power.name for key, power in play.actor.powers.items()},
    ),
    someone("target", "Target", required=False),
    FLANKING,
    FACING,
    someone("inside", "Also inside the dome", required=False, many=True),
    Level("rating", "Psy rating", required=True, options=_levels),
    Flag(
        "knows_the_signs",
        "The target knows the signs",
        help="A psyker, or anyone with the talent Witch Hunter, always does.",
    ),
    MODIFIER,
    cost="As the power",
    group=GROUP,
    objection=_objection,
    suggest=_suggest,
    skips=_skips,
    prefill=_prefill,
)
def cast(play: Play) -> None:
    """A Willpower test. Holding back is safer and weaker; pushing is stronger, and stirs the warp."""
    casting = _casting(play)
    power, (cost, subtypes) = casting.power, _price(casting.power)
    if casting.subtle:
        play.keep_to(play.actor.own_audience)
    if casting.level < (least := power.profile["minimum_rating"]):
        play.forbid(f"{power.name} needs a psy rating of {least}: {play.actor} would have to push.")
    pay(play, cost, *subtypes)
    focused = focus(play, casting.level, Term(power.name, power.profile["modifier"]))
    _tell(play, casting, focused)
    if focused.rolled.success:
        manifest(play, casting, focused.rolled)
    play.result = focused.result | {"rating": casting.level}


def _casting(play: Play) -> Casting:
    power = play.actor.powers[play["power"]]
    target = play.who("target") if play["target"] else None
    if not target and power.profile["effect"] in ATTACKS:
        raise Invalid({"target": f"{power.name} needs a target."})
    subtle = _is_subtle(power)
    noticed = not subtle or bool(play["knows_the_signs"] or (target and _reads_signs(target)))
    inside = tuple(play["inside"] or ())
    return Casting(power, int(play["rating"]), target, inside, subtle, noticed, angle_of(play))


def _tell(play: Play, casting: Casting, focused: Tempted) -> None:
    actor, target = play.actor, casting.target
    verb, on = "casts" if focused.rolled.success else "fails to cast", f" on {target}" if target else ""
    stirring = focused.news and " The warp stirs."
    play.summarise(
        f"{actor} {verb} {casting.power.name}{on} at psy rating {casting.level}.{focused.news}",
        "" if casting.subtle else f"{actor} {verb} a psychic power{on}.{stirring}",
    )
    if casting.subtle and casting.noticed and target and focused.rolled.success:
        play.say(f"{target} feels {actor} use a power on them.", target.own_audience, rule="subtle_powers")
