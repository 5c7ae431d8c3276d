"""The GM's say over a plan that has been rolled for: calling an action risky, or allowing a change."""

from dataclasses import replace

from rules.combat.actions import Timing, action
from rules.combat.inputs import Pick
from rules.combat.play import Play
from rules.inquisitor.declaring import described, outlook
from rules.inquisitor.plan import MARKED, Plan, Step, nothing_to_come, to_come
from rules.inquisitor.stat_tests import MODIFIER, passes


def _safe_steps(play: Play) -> dict[str, str]:
    """By their number in the plan, counted from 1."""
    plan = Plan.of(play.scene, play.actor)
    numbered = enumerate(plan.to_come, start=plan.done + 1) if plan else ()
    return {
        str(number): f"{number}. {step.label(play.actor)}" for number, (step, _) in numbered if not step.risk
    }


@action(
    "Call an action risky",
    Pick("number", "Action", options=_safe_steps, required=True),
    group="This turn",
    gm_only=True,
    objection=lambda play: (
        nothing_to_come(play) or ("" if _safe_steps(play) else "They are all risky already.")
    ),
)
def mark_risky(play: Play) -> None:
    """The action dice that were already rolled decide whether it fails."""
    actor, place = play.actor, int(play["number"]) - 1
    plan = Plan.of(play.scene, actor)
    assert plan
    step = plan.steps[place]
    plan = plan.with_step(place, replace(step, risk=MARKED))
    plan.keep(play)
    play.summarise(f"“{step.label(actor)}” is risky. {actor} {outlook(play, plan)}.")
    play.result = described(plan)


@action("Allow a change of plan", group="This turn", gm_only=True, objection=nothing_to_come)
def allow_change_of_plan(play: Play) -> None:
    """When events have overtaken what was declared, offer an Initiative test to declare the rest afresh."""
    actor = play.actor
    play.ask(actor, "change_plan", f"{actor} may test Initiative to change their plan.", optional=True)
    play.summarise(f"{actor} may try to change their plan.")


@action("Change the plan", MODIFIER, timing=Timing.PROMPT)
def change_plan(play: Play) -> None:
    """Pass, and the next action becomes a pause for breath with the rest declared afresh. Fail, and the
    turn is over.
    """
    actor = play.actor
    plan = Plan.of(play.scene, actor)
    if not plan or not to_come(play):
        play.summarise(f"{actor} has no plan left to change.")
        return
    success = passes(play, "i", "To change the plan", rule="changing_plans")
    if success:
        plan = plan.with_step(plan.done, Step("pause")).advanced()
        plan = replace(plan, reopened=bool(plan.to_come))
        news = f"{actor} pauses for breath{' and thinks again' if plan.reopened else ''}."
    else:
        plan, news = plan.cut_short(), f"{actor} hesitates, and does no more this turn."
    plan.keep(play)
    play.summarise_for_all(news)
    play.result = {"success": success}
