"""Putting right a hindrance or a condition: an action for each remedy in the data file, and reloading."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from rules import supplies
from rules.combat import reloading
from rules.combat.actions import Action, Suggestion, Timing, action
from rules.combat.inputs import someone, something
from rules.combat.play import Play
from rules.conditions import Condition
from rules.data import game_data
from rules.effects import AddCondition, Damage, EndCondition, Equip, Unhinder
from rules.fields import Field, Fields
from rules.gear import NOT_CARRIED, Gear, Hindrance
from rules.sheet import Sheet
from rules.wrath_glory import footing, rolling
from rules.wrath_glory.costs import Cost, held_fast, pay, unaffordable
from rules.wrath_glory.news import News
from rules.wrath_glory.order import camp
from rules.wrath_glory.pool import Throw, repair_dice, stat_test
from rules.wrath_glory.stats import STATS
from rules.wrath_glory.weapons import is_weapon, out_of_reach

GROUP = "Remedies"


@dataclass(frozen=True)
class Remedy:
    name: str
    label: str
    cost: str
    deed: str
    done: str
    hindrance: str = ""
    condition: str = ""
    on_anyone: bool = False
    restores: str = ""
    stat: str = ""
    dn: int = 0
    is_repair: bool = False
    brings: str = ""

    @property
    def price(self) -> str:
        """`Combat Action, Tech DN 2`"""
        test = f", {STATS[self.stat].label} DN {self.dn}" if self.stat else ""
        return Cost(self.cost).label + test

    @cached_property
    def action(self) -> Action:
        return Action(
            self.name,
            self.label,
            f"Puts an end to being {self.hindrance or self.condition}.",
            self._try,
            Fields(*self._inputs()),
            self.price,
            GROUP,
            Timing.OWN_TURN,
            gm_only=False,
            objection=self._objection,
            suggest=self._suggest,
            skips=lambda play: (),
            prefill=lambda play: {},
        )

    def finish(self, play: Play, throw: Throw, dn: int, subject: str) -> News:
        news = self._cure(play, subject) if throw.icons >= dn else self._news(play, subject, cured=False)
        return news + rolling.settle(play, self.name, throw, dn, subject=subject)

    def _inputs(self) -> Iterator[Field]:
        if self.hindrance:
            yield something("item", "Item", lambda item: self.hindrance in item.hindrances)
        elif self.on_anyone:
            yield someone("patient", "Patient", lambda play, sheet: sheet.has_condition(self.condition))
        if self.stat:
            yield from (rolling.BONUS_DICE, rolling.BONUS_ICONS)

    def _items(self, play: Play) -> list[Gear]:
        return [item for item in play.actor.gear if self.hindrance in item.hindrances]

    def _patients(self, play: Play) -> list[Sheet]:
        near = play.scene.sheets.values() if self.on_anyone else [play.actor]
        return [sheet for sheet in near if sheet.has_condition(self.condition) and play.sees(sheet)]

    def _objection(self, play: Play) -> str:
        if self.hindrance and not self._items(play):
            return f"Nothing of {play.actor}’s is {self.hindrance}."
        if self.condition and not self.on_anyone and not self._patients(play):
            return f"{play.actor} is not {self.condition}."
        if self.condition == "prone":
            return held_fast(play.actor) or footing.cannot_stand(play)
        return unaffordable(play, Cost(self.cost))

    def _suggest(self, play: Play) -> Iterator[Suggestion]:
        actor, label = play.actor, f"{self.label} · {self.price}"
        for item in self._items(play):
            yield Suggestion(label, {"item": item.id}, item=item.id)
        for sheet in self._patients(play):
            inputs = {"patient": sheet.id} if self.on_anyone else {}
            if sheet.id != actor.id and camp(sheet) == camp(actor):
                deed = self.deed.format(it=sheet)
                yield Suggestion(f"{deed[0].upper()}{deed[1:]} · {self.price}", inputs)
            elif sheet.id == actor.id and not play.system.fighting.is_out(actor):
                yield Suggestion(label, inputs, condition=self.condition)

    def _try(self, play: Play) -> None:
        actor, item = play.actor, play.which("item")
        subject = play["item"] or play["patient"] or actor.id
        if item and self.hindrance not in NOT_CARRIED:
            play.forbid(out_of_reach(actor, item))
        pay(play, Cost(self.cost))
        if self.condition == "prone":
            footing.stand(play)
        if self.brings:
            play.do(AddCondition(actor.id, Condition(self.brings)))
        if self.stat:
            self._roll(play, subject)
        else:
            self._cure(play, subject).tell(play)

    def _roll(self, play: Play, subject: str) -> None:
        actor, item = play.actor, play.which("item")
        test = stat_test(
            actor, self.stat, self.dn, repair_dice(actor, item) if item and self.is_repair else ()
        )
        prepared = rolling.prepare(play, test, self.stat)
        play.odds("Complication", prepared.wrath_chance(1))
        rolled = play.attempt(prepared, self.label)
        play.say(rolled.working, rule="remedies")
        rolling.read_wrath_die(play, rolled.throw)
        self.finish(play, rolled.throw, prepared.dn, subject).tell(play)

    def _cure(self, play: Play, subject: str) -> News:
        if item := play.scene.item(subject):
            play.do(Unhinder(item.id, Hindrance(self.hindrance)))
            if self.hindrance in NOT_CARRIED and is_weapon(item):
                play.do(Equip(item.id))
        elif patient := play.scene.sheets.get(subject):
            if self.restores:
                excess = patient.taken(self.restores) - play.system.limit(patient, self.restores)
                play.do(Damage(patient.id, self.restores, -max(0, excess)))
            play.do(EndCondition(patient.id, self.condition))
        return self._news(play, subject, cured=True)

    def _news(self, play: Play, subject: str, *, cured: bool) -> News:
        item, patient = play.scene.item(subject), play.scene.sheets.get(subject)
        words = f"{play.actor} {self.done if cured else f'fails to {self.deed}'}."
        if patient:
            return News.for_all(words.format(it=patient))
        vague = "something" if self.hindrance else "someone"
        return News(words.format(it=item.name if item else vague), words.format(it=vague))


REMEDIES = {name: Remedy(name, **row) for name, row in game_data("wrath_glory", "remedies").items()}
RELOAD_PRICE = f"{Cost.SIMPLE.label}, 1 Ammo"


def _needs_reload(item: Gear) -> bool:
    return is_weapon(item) and supplies.needs_reload(item)


TO_RELOAD = reloading.weapon_input(_needs_reload)


def _reload_objection(play: Play) -> str:
    if not TO_RELOAD.options(play):
        return f"Nothing of {play.actor}’s needs reloading."
    return unaffordable(play, Cost.SIMPLE)


def _suggest_reload(play: Play) -> Iterator[Suggestion]:
    for weapon in filter(_needs_reload, play.actor.gear):
        price = RELOAD_PRICE if "uses_ammo" in weapon.traits else Cost.SIMPLE.label
        yield from reloading.buttons(play, weapon, f"Reload · {price}")


@action(
    "Reload",
    TO_RELOAD,
    reloading.ammunition_input(),
    cost=RELOAD_PRICE,
    group=GROUP,
    objection=_reload_objection,
    suggest=_suggest_reload,
    skips=reloading.without_a_choice,
    prefill=lambda play: reloading.likeliest(play, _needs_reload),
)
def reload(play: Play) -> None:
    """Fill an empty weapon from the Ammo that this character carries."""
    weapon = play.which("weapon")
    assert weapon
    play.forbid(reloading.objection(play, weapon))
    pay(play, Cost.SIMPLE)
    reloading.work_on(play, weapon)
