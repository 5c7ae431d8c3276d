"""Wrath & Glory's turn order and actions, and what its tracker shows."""

from collections.abc import Iterator, Mapping, Sequence

from rules.collapses import OUT_OF_ACTION
from rules.combat.calls import Call
from rules.combat.fighting import Fighting, Pool, Readout
from rules.combat.play import Play
from rules.combat.scene import Scene
from rules.numbers import signed
from rules.sheet import Sheet
from rules.wrath_glory import (
    casting,
    complications,
    costs,
    criticals,
    damage,
    footing,
    grappling,
    healing,
    horror,
    injuries,
    manoeuvres,
    mishaps,
    mortal_wounds,
    order,
    rolling,
    stats,
)
from rules.wrath_glory.attacks import attack
from rules.wrath_glory.glory import glory, ruin
from rules.wrath_glory.harm import determination, take_mortal_wounds, take_shock
from rules.wrath_glory.pool import stat_test
from rules.wrath_glory.remedies import REMEDIES, reload
from rules.wrath_glory.rerolls import reroll, reroll_with_ruin
from rules.wrath_glory.stat_tests import USUAL_DN, called_test, test
from rules.wrath_glory.vocabulary import MORTAL_WOUNDS

LEFT_TO_THE_DYING = (attack.name, costs.move.name, manoeuvres.fall_back.name, order.hand_over.name)


class WrathAndGloryFighting(Fighting):
    declared = (
        reroll,
        reroll_with_ruin,
        attack,
        casting.cast,
        complications.complication,
        damage.shift,
        damage.blast,
        criticals.critical_hit,
        determination,
        mortal_wounds.burn,
        mortal_wounds.mortal_wounds,
        grappling.grapple,
        grappling.resist_grapple,
        mishaps.drop_item,
        mishaps.stray_hit,
        mishaps.stray_damage,
        test,
        called_test,
        horror.fear_test,
        horror.corruption_test,
        horror.mutation_test,
        injuries.memorable_injury,
        injuries.traumatic_injury,
        healing.first_aid,
        healing.regroup,
        healing.recover_shock,
        reload,
        *(remedy.action for remedy in REMEDIES.values()),
        costs.move,
        manoeuvres.run,
        manoeuvres.fall_back,
        manoeuvres.full_defence,
        costs.other_action,
        order.hand_over,
        order.go_next,
        order.seize,
        complications.finish_attack,
    )
    out_when = (OUT_OF_ACTION, "wiped out")
    special_tests = {horror.FEAR: horror.fear_test, horror.CORRUPTION: horror.corruption_test}
    judged = (damage.blast.name, mishaps.stray_hit.name)
    reorders_each_round = True
    favours_players = True
    difficulty_label = "DN"

    def passes(self, play: Play, stat: str, difficulty: int | None, label: str) -> bool:
        return self.tested(play, stat, difficulty or 0, label)[0]

    def tested(self, play: Play, stat: str, difficulty: int, label: str) -> tuple[bool, int]:
        """Its degrees are the Icons that it fell short by, or one more than those to spare."""
        pool = play.prepare(stat_test(play.actor, stat, difficulty or USUAL_DN), play.actor.offers(stat))
        rolled = play.attempt(pool, label)
        play.say(rolled.working)
        return rolled.success, abs(rolled.throw.icons - pool.dn) + rolled.success

    def harm(self, play: Play, sheet: Sheet, harm: str, amount: int) -> None:
        if amount > 0 and harm in (MORTAL_WOUNDS, "shock"):
            (take_shock if harm == "shock" else take_mortal_wounds)(play, play.now(sheet), amount)
        else:
            super().harm(play, sheet, "wounds" if harm == MORTAL_WOUNDS else harm, amount)

    def counted(self, play: Play, sheet: Sheet, counter: str, was: int) -> None:
        if counter == horror.CORRUPTION:
            horror.follow_corruption(play, sheet, was)

    def marked(self, play: Play, before: Sheet, track: str) -> None:
        if play.now(before).has_condition("dying") and not before.has_condition("dying"):
            injuries.fall(play, before)

    def name_test(self, scene: Scene, call: Call) -> str:
        dice = f", {signed(call.modifier)} dice" if call.modifier else ""
        return f"{super().name_test(scene, Call(call.stat))} (DN {call.dn or USUAL_DN}{dice})"

    def difficulties(self, stat: str) -> Mapping[str, Call]:
        return {f"DN {dn}": Call(stat, dn=None if dn == USUAL_DN else dn) for dn in range(1, 10)}

    def declines(self, scene: Scene, sheet: Sheet, action: str) -> bool:
        """Ruin is the GM's own to spend."""
        return action == determination.name and stats.threat(sheet) != stats.ADVERSARY

    def too_weak(self, sheet: Sheet, action: str) -> str:
        barred = sheet.has_condition("dying") and action not in LEFT_TO_THE_DYING
        return f"{sheet} is dying, and can only crawl, attack plainly or fall back." if barred else ""

    def defences(self, scene: Scene, sheet: Sheet) -> Mapping[str, str]:
        derived = scene.system.derived(sheet)
        return {"Defence": str(derived["defence"]), "Resilience": str(derived["resilience"])}

    def leaves(self, play: Play, sheet: Sheet) -> None:
        horror.calm_down(play, sheet)

    def rank(self, scene: Scene, sheet: Sheet) -> tuple[int, ...]:
        return sheet.id in scene.initiative, scene.initiative.get(sheet.id, 0)

    def arrange(self, play: Play, fighters: Sequence[Sheet]) -> list[Sheet]:
        """Anyone with an initiative given by hand goes before the sides start to alternate."""
        given = play.scene.initiative
        by_hand = sorted((each for each in fighters if each.id in given), key=lambda each: -given[each.id])
        return by_hand + order.alternated([each for each in fighters if each.id not in given])

    def seat(self, scene: Scene, newcomer: Sheet) -> int:
        by_hand = newcomer.id in scene.initiative
        return super().seat(scene, newcomer) if by_hand else order.seat(scene, newcomer)

    def pools(self, scene: Scene) -> Sequence[Pool]:
        return glory(scene), ruin(scene)

    def readouts(self, scene: Scene, sheet: Sheet) -> Iterator[Readout]:
        if stats.members_left(sheet):
            yield Readout(f"mob of {stats.members_left(sheet)}", public=True)
        if scene.running and scene.active == sheet.id and not self.cannot_act(sheet):
            for part in costs.Cost.FULL_ROUND.parts:
                used = part in costs.spent(scene, sheet)
                yield Readout(f"{part.label} used" if used else part.label, tone="done" if used else "good")
        if braced := footing.braced_weapon(scene, sheet):
            yield Readout(f"{braced.name} braced")
        if scene.running and sheet.players_side:
            yield Readout(f"{stats.wrath_left(sheet)} Wrath")
            yield Readout(f"{stats.ammo_left(sheet)} Ammo")

    def turn_starts(self, play: Play, sheet: Sheet) -> None:
        mortal_wounds.turn_starts(play, sheet)
        order.note_start(play, sheet)

    def turn_ends(self, play: Play, sheet: Sheet) -> None:
        mortal_wounds.turn_ends(play, sheet)
        rolling.forget_failures(play, [sheet])
        order.note_end(play, sheet)
        order.close_ranks(play, sheet)
