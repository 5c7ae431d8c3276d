"""An attack's pool, and the DN that each of its targets sets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.audience import shared
from rules.combat import figures
from rules.combat.figures import Figure
from rules.combat.play import Play
from rules.modifiers import Term, spell_out, total
from rules.numbers import half
from rules.qualities.situation import Situation
from rules.qualities.vocabulary import MELEE
from rules.sheet import Sheet
from rules.wrath_glory import rolling
from rules.wrath_glory.pool import DN, PoolTest, stat_test
from rules.wrath_glory.situations import Declaration
from rules.wrath_glory.stats import head_count, members_left

RANGE_TERMS = {"short": Term("short range", 1), "long": Term("long range", 2, unit=DN)}
MANNER_TERMS = {"charge": Term("charge", 1), "all_out": Term("all-out", 2)}
COVER = {"none": 0, "half": 1, "full": 2}
DN_FOR_EACH_FURTHER_TARGET = 2
PRONE_NEAR, PRONE_FAR = -2, 1
BLAST_DN = 3


def reaches_them_all(attack: Situation) -> bool:
    """Further targets then add nothing to the DN."""
    return attack.has("flamer", "blast") or (attack.has("spread") and "short_range" in attack.facts)


@dataclass(frozen=True)
class BaseDN:
    """A target's Defence against this attack. A blast is aimed at the ground, and so at nobody."""

    who: Sheet | None
    defence: Figure

    @property
    def value(self) -> int:
        return max(1, self.defence.value)


def defenders(bases: Sequence[BaseDN]) -> list[Sheet]:
    """Those whose numbers the odds would give away."""
    return [each.who for each in bases if each.who]


def base_dns(play: Play, attack: Situation, targets: Sequence[Sheet]) -> list[BaseDN]:
    """One for each target. A flame that reaches the first reaches the rest."""
    if attack.has("blast"):
        return [BaseDN(None, Figure(BLAST_DN))] * len(targets)
    if attack.has("flamer"):
        return [_base_dn(play, attack, targets[0])] * len(targets)
    return [_base_dn(play, attack, each) for each in targets]


def pool_for(play: Play, attack: Situation, declared: Declaration, bases: Sequence[BaseDN]) -> PoolTest:
    """Against the first of them."""
    skill = "weapon_skill" if MELEE in attack.facts else "ballistic_skill"
    dice, dice_offers = figures.terms_on(attack, "hit")
    dn, dn_offers = ([replace(each, unit=DN) for each in terms] for terms in figures.terms_on(attack, "dn"))
    further = DN_FOR_EACH_FURTHER_TARGET * (len(bases) - 1) * declared.multi_attack
    terms = [
        *_circumstances(play, attack),
        Term("further targets", further, unit=DN),
        Term("called shot", declared.called_shot, unit=DN),
        Term("difficulty", play["dn_modifier"], unit=DN),
        _ease(play, attack, bases),
        *dice,
        *dn,
    ]
    test = stat_test(play.actor, skill, bases[0].value).adjusted((), terms)
    return rolling.prepare(play, test, skill, [*dice_offers, *dn_offers])


def final_dns(play: Play, bases: Sequence[BaseDN], test: PoolTest) -> list[int]:
    """One for each target, with its working said."""
    first = _dn(play, bases[0], test)
    return [first if each is bases[0] else _dn(play, each, test) for each in bases]


def _dn(play: Play, base: BaseDN, test: PoolTest) -> int:
    target, dn = base.who, max(1, base.value + total(test.dn_terms))
    if not target:
        play.say(f"{spell_out(f'Aimed at a point: {BLAST_DN}', test.dn_terms)} = DN {dn}", rule="blasts")
        return dn
    lying = " while prone" if target.has_condition("prone") else ""
    play.say(
        f"{spell_out(f'Against {target}: Defence {base.value}{lying}', test.dn_terms)} = DN {dn}",
        shared([play.actor.audience, target.audience]),
        otherwise=spell_out(f"Against {target}: their Defence", test.dn_terms),
        rule="attacks",
    )
    if base.defence.terms:
        working = spell_out(f"{target}: Defence {base.defence.start}", base.defence.terms)
        play.say(f"{working} = {base.value}", target.audience, rule=figures.QUALITIES)
    return dn


def _base_dn(play: Play, attack: Situation, target: Sheet) -> BaseDN:
    near = MELEE in attack.facts or play["within_5m"]
    prone = (PRONE_NEAR if near else PRONE_FAR) if target.has_condition("prone") else 0
    start = play.system.derived(target)["defence"] + prone
    return BaseDN(
        target, figures.figure(play, replace(attack, foe=target).for_foe(), "defence_against", start)
    )


def _circumstances(play: Play, attack: Situation) -> list[Term]:
    actor = play.actor
    stance = MANNER_TERMS.get(play["manner"]) if MELEE in attack.facts else RANGE_TERMS.get(play["range"])
    return [
        *([stance] if stance and not play["engaged"] else []),
        Term("aim", int(play["aim"])),
        Term("Salvo", attack.weapon.profile["salvo"] if play["full_auto"] else 0),
        Term("mob", half(members_left(actor)) if head_count(actor) else 0),
        Term("cover", 0 if attack.has("flamer") else COVER[play["cover"]], unit=DN),
    ]


def _ease(play: Play, attack: Situation, bases: Sequence[BaseDN]) -> Term:
    """From size and the like. One pool serves for every target, so the hardest of them counts."""
    against = (replace(attack, foe=each.who) for each in bases if each.who)
    dice = min((figures.defences(play, each, "to_be_hit").amount for each in against), default=0)
    return Term("easy target" if dice > 0 else "hard target", dice)
