"""How badly someone is hurt, and what rest does for it."""

from enum import StrEnum

from rules.dark_heresy.stats import rating, rested_bonus
from rules.fields import Fields, Flag
from rules.numbers import count
from rules.qualities.lexicon import Lexicon
from rules.rest import Healing, Rest
from rules.sheet import Sheet

WEEK = 7
COMFORTS = Fields(
    Flag("bed_rest", "Bed rest", help="Toughness bonus heals in place of 1."),
    Flag("care", "Under a medic’s care", help="Critical damage heals only with this."),
)


class Hurt(StrEnum):
    LIGHT = "light"
    HEAVY = "heavy"
    CRITICAL = "critical"


def how_hurt(sheet: Sheet, wounds: int) -> Hurt:
    if wounds > rating(sheet, "wounds"):
        return Hurt.CRITICAL
    return Hurt.HEAVY if wounds > 2 * rested_bonus(sheet, "t") else Hurt.LIGHT


def is_hardy(lexicon: Lexicon, sheet: Sheet) -> bool:
    return lexicon.of_sheet(sheet).has("hardy")


def healing(lexicon: Lexicon, sheet: Sheet, rest: Rest) -> Healing:
    """A day or a week at a time, since damage grows lighter as it heals."""
    wounds, days, hardy = sheet.taken("wounds"), rest.days, is_hardy(lexicon, sheet)
    at_a_time = max(1, rested_bonus(sheet, "t")) if rest.bed_rest else 1
    stages: dict[Hurt, tuple[int, int]] = {}
    while wounds:
        hurt = Hurt.LIGHT if hardy else how_hurt(sheet, wounds)
        takes = 1 if hurt == Hurt.LIGHT else WEEK
        if days < takes or (hurt == Hurt.CRITICAL and not rest.care):
            break
        healed = min(wounds, 1 if hurt == Hurt.CRITICAL else at_a_time)
        so_far = stages.get(hurt, (0, 0))
        stages[hurt], wounds, days = (so_far[0] + healed, so_far[1] + takes), wounds - healed, days - takes
    steps = [
        f"{healed} {hurt} damage heals in {count(took, 'day')}" for hurt, (healed, took) in stages.items()
    ]
    if wounds and days and not hardy:
        steps.append(_why_no_more(how_hurt(sheet, wounds), rest))
    healed_in_all = {"wounds": sheet.taken("wounds") - wounds, "fatigue": sheet.taken("fatigue")}
    return Healing(healed_in_all, working=", then ".join(steps) + " (Hardy)" * bool(hardy and steps))


def _why_no_more(hurt: Hurt, rest: Rest) -> str:
    return f"{hurt} damage needs {'care' if hurt == Hurt.CRITICAL and not rest.care else 'a whole week'}"
