"""From a hit to an injury: location, force field, armour, injury levels and system shock."""

from dataclasses import asdict, dataclass
from math import ceil

from rules.combat.actions import Timing, action
from rules.combat.play import Play
from rules.conditions import Condition
from rules.effects import AddCondition, Damage, MarkUsed
from rules.gear import Gear, Kind
from rules.inquisitor import stats
from rules.inquisitor.stat_tests import MODIFIER, passes
from rules.inquisitor.stats import INJURY, INJURY_LEVELS, LOCATIONS, OUT_OF_ACTION
from rules.inquisitor.tables import location_chances, location_of
from rules.modifiers import Term, spell_out, total
from rules.notation import Notation
from rules.numbers import signed
from rules.sheet import Sheet

# For a force field whose profile gives no dice.
ORDINARY_FIELD = "2d6"


@dataclass(frozen=True)
class Hit:
    location: str
    damage: int

    @property
    def where(self) -> str:
        return LOCATIONS[self.location].lower()


def roll_location(play: Play, victim: Sheet, by: Sheet | None = None) -> str:
    for location, chance in location_chances().items():
        play.odds(LOCATIONS[location], chance)
    return location_of(play.die(100, f"Where {victim} is hit", by))


def roll_hit(play: Play, victim: Sheet, damage: Notation, by: Sheet | None = None) -> Hit:
    location = roll_location(play, victim, by)
    if not _force_field(victim):
        armour = play.system.armour(victim)[location]
        play.odds("Enough to injure", damage.chance_of(armour + 1), victim)
        shocking = armour + max(1, stats.system_shock(victim))
        play.odds("Enough for system shock", damage.chance_of(shocking), victim)
    return Hit(location, roll_damage(play, damage, location, by))


def roll_damage(play: Play, damage: Notation, location: str, by: Sheet | None = None) -> int:
    return _amount(play, damage, f"Damage to the {LOCATIONS[location].lower()}", by)


def _amount(play: Play, dice: Notation, label: str, by: Sheet | None = None) -> int:
    """The label warns against typing a total that already has the bonus in it."""
    before = f", before its {signed(dice.bonus)}" if dice.bonus else ""
    return max(0, play.total(dice, label + before, by))


def land(play: Play, victim: Sheet, hit: Hit) -> None:
    """A hit that was not avoided. If a force field is up, the rest waits for its owner's roll."""
    if _force_field(play.now(victim)):
        text = f"{victim} is hit in the {hit.where} for {hit.damage}, and rolls for their force field."
        play.ask(victim, "force_field", text, hit=asdict(hit))
    else:
        wound(play, victim, hit)


def wound(play: Play, victim: Sheet, hit: Hit, *stopped: Term) -> int:
    """Takes armour off the hit and inflicts what is left, which is returned."""
    victim = play.now(victim)
    terms = (*stopped, Term("armour", -play.system.armour(victim)[hit.location]))
    through = max(0, hit.damage + total(terms))
    working = spell_out(f"{hit.damage} damage", terms) + (f" = {through}" if total(terms) else "")
    play.say(f"{victim}, {hit.where}: {working}.", victim.audience, rule="damage")
    injure(play, victim, Hit(hit.location, through))
    return through


def injure(play: Play, victim: Sheet, hit: Hit) -> None:
    if not hit.damage:
        play.announce(f"{victim} is unharmed by the hit.", rule="damage")
        return
    play.announce(f"{victim} is injured in the {hit.where}.", rule="damage")
    levels = ceil(hit.damage / stats.base_injury(victim))
    play.do(Damage(victim.id, hit.location, levels), Damage(victim.id, INJURY, hit.damage))
    hurt = play.now(victim)
    level = INJURY_LEVELS[hurt.taken(hit.location) - 1]
    tally = f"{hurt.taken(INJURY)} against consciousness {stats.consciousness(hurt)}"
    play.say(f"{hurt}’s {hit.where} injury is {level}. Injury total {tally}.", hurt.audience, rule="injuries")
    if hit.damage >= stats.system_shock(victim) and not hurt.has_condition(OUT_OF_ACTION):
        play.ask(hurt, "system_shock", f"{hurt} took {hit.damage} in one hit, and tests for system shock.")


def _force_field(sheet: Sheet) -> Gear | None:
    """The strongest that is switched on and working."""

    def strength(item: Gear) -> int:
        dice = _field_dice(item)
        return dice.count * (dice.sides + 1) + 2 * dice.bonus

    fields = (item for item in sheet.gear if item.kind == Kind.FORCE_FIELD or "field" in item.profile)
    return max((item for item in fields if item.in_effect), key=strength, default=None)


def _field_dice(item: Gear) -> Notation:
    return Notation.read(item.profile.get("field", ORDINARY_FIELD))


@action("Force field", timing=Timing.PROMPT)
def force_field(play: Play) -> None:
    """The field’s roll comes off the damage, and then so does armour."""
    actor, hit, stopped = play.actor, Hit(**play.carried["hit"]), []
    if field := _force_field(actor):
        past_armour = hit.damage - play.system.armour(actor)[hit.location]
        play.odds("To be unharmed", _field_dice(field).chance_of(past_armour))
        stopped.append(Term(field.name, -_amount(play, _field_dice(field), field.name)))
        play.do(MarkUsed(field.id))
    through = wound(play, actor, hit, *stopped)
    play.summarise(f"{actor} takes {through or 'no'} damage to the {hit.where}.")
    play.result = {"location": hit.location, "damage": through}


@action("System shock", MODIFIER, timing=Timing.PROMPT)
def system_shock(play: Play) -> None:
    """Pass a Toughness test, or be out of action."""
    actor = play.actor
    if actor.has_condition(OUT_OF_ACTION):
        play.summarise(f"{actor} is already out of action.")
        return
    success = passes(play, "t", "To stay in the fight", rule="system_shock")
    if not success:
        play.do(AddCondition(actor.id, Condition(OUT_OF_ACTION)))
    play.summarise(f"{actor} {'withstands' if success else 'goes into'} system shock.")
    play.result = {"success": success}
