"""Repairs, and the GM's rulings about them."""

from campaign.journal import Change, Tone, Topic, service
from campaign.models import Character, Side
from equipment.models import Familiarity, Item, RepairAttempt
from equipment.services.faults import waive_tests
from equipment.storing import apply_to_item
from equipment.viewer import items_for
from equipment.workshop import Workshop
from rules.audience import combined
from rules.gear import State
from rules.outcome import Outcome

NEWS = {
    "fixed": ("repairs", Tone.GOOD),
    "unchanged": ("fails to repair", Tone.PLAIN),
    "botched": ("botches the repair of", Tone.BAD),
}


@service("item.repair")
def repair_item(change: Change, item: Item, by: Character) -> None:
    change.viewer.require_control(by)
    change.viewer.require_sight(item.holder)
    workshop = Workshop(change.viewer, {by.side_id})
    repair = workshop.repair(item, by)
    change.forbid(workshop.closed_because, *repair.objections)
    outcome = repair.attempt(change.dice)
    apply_to_item(change, item, outcome.effects)
    downtime = workshop.downtime(by.side_id)
    change.create(
        RepairAttempt(
            downtime=downtime, by=by, item=item, keeper_id=item.keeper_id, counted=repair.costs_attempt
        )
    )
    if repair.item.broken:
        waive_tests(change, [item])
    change.result = dict(outcome.result)
    _announce(change, item, by, outcome, "skilled_repairs" if repair.skilled else "unskilled_repairs")


def _announce(change: Change, item: Item, by: Character, outcome: Outcome, rule: str) -> None:
    verb, tone = NEWS[outcome.result["repair"]]
    what = f"their {item}" if item.character == by else item.title
    both = by.audience & item.audience
    change.tell(f"{by} {verb} {what}.", both, by, item.holder, item)
    change.note(f"{by} on {what}: {outcome.text}.", both, item, by, topic=Topic.REPAIRS, tone=tone, rule=rule)
    if item.audience - both:
        # The repairer is hidden or on another side, so the owner learns only how it went.
        news = f"Someone {verb} {item.title}."
        change.tell(news, item.audience, item.holder)
        change.note(news, item.audience, item, topic=Topic.REPAIRS, tone=tone, otherwise=True)


@service("item.rule")
def rule_on_item(change: Change, item: Item, character: Character, knows: bool | None) -> None:
    """With `knows` left empty, the character's maintenance skill decides again."""
    change.viewer.require_gm("rule on who knows an item")
    for ruling in item.familiarities.filter(character=character):
        change.delete(ruling)
    if knows is not None:
        change.create(Familiarity(character=character, item=item, knows=knows))
    verb = {True: "knows", False: "does not know", None: "has only their usual skill with"}[knows]
    change.tell(
        f"The GM rules that {character} {verb} {item.title}.",
        character.audience & item.audience,
        character,
        item.holder,
        item,
    )


@service("side.service")
def service_everything(change: Change, side: Side) -> None:
    change.viewer.require_gm("have everything serviced")
    items = [item for item in change.read(items_for(change.viewer)) if item.holder_side_id == side.id]
    if serviced := mend(change, items):
        change.tell(f"The gear of {side} is serviced.", combined(item.audience for item in serviced))


def mend(change: Change, items: list[Item]) -> list[Item]:
    """Every fault and botch, with no test. What is destroyed stays so."""
    broken = change.update_all((item for item in items if item.gear.broken), state=State.WORKING.value)
    waive_tests(change, broken)
    for item in broken:
        change.note(f"{item.title} is serviced.", item.audience, item, topic=Topic.REPAIRS, tone=Tone.GOOD)
    return broken
