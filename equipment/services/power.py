"""Power counters: settling them after a game, and recharging."""

from django.db.models import TextChoices

from campaign.errors import Conflict
from campaign.journal import Change, Tone, Topic, service
from campaign.models import Character, Game
from campaign.services.edits import one_of
from equipment.aftermath import Aftermath, by_holder
from equipment.models import Item, PowerMark
from equipment.workshop import Workshop
from rules.errors import Invalid
from rules.power import PowerChange, change_after_game, improvised_power, power_after
from rules.sheet import Status


class Source(TextChoices):
    FACILITIES = "facilities"
    IMPROVISED = "improvised"


def settle_power(change: Change, game: Game) -> None:
    """Safe to repeat: it revises only the items whose circumstances have changed since last time."""
    aftermath = Aftermath(game)
    marks = {mark.item_id: mark for mark in change.read(game.power_marks.all())}
    powered = change.campaign.items.filter(power_lasts__isnull=False).select_related("character", "side")
    new_marks = []
    for item in by_holder(change.read(powered)):
        wanted, mark = _power_change(change, aftermath, item), marks.get(item.id)
        if wanted != (mark.change if mark else None):
            before = _revise(change, item, mark, wanted)
            if wanted:
                new_marks.append(PowerMark(game=game, item=item, change=wanted.value, before=before))
    change.create_all(new_marks)


def _power_change(change: Change, aftermath: Aftermath, item: Item) -> PowerChange | None:
    if not (downtime := aftermath.downtime_of(item)):
        return None
    in_play = aftermath.in_play(item)
    return change_after_game(
        change.rules.settings, in_play=in_play, used=item.used, facilities=downtime.recharge
    )


def _revise(change: Change, item: Item, mark: PowerMark | None, wanted: PowerChange | None) -> int:
    """Returns the power that the item had when the game ended."""
    left, lasts = item.power_left, item.power_lasts
    assert left is not None
    assert lasts is not None
    before = min(mark.before, lasts) if mark else left
    # A supply improvised since, or a figure set by hand, gives way only to a full recharge.
    set_since = mark and left != power_after(PowerChange(mark.change), before, lasts)
    if mark:
        change.delete(mark)
    if set_since and wanted != PowerChange.RECHARGED:
        return before
    if change.update(item, power_left=power_after(wanted, before, lasts)):
        note_power(change, item)
    return before


@service("item.recharge")
def recharge_item(change: Change, item: Item, source: str, by: Character | None = None) -> None:
    improvised = one_of(Source, "source", source) == Source.IMPROVISED
    if improvised and by is None:
        raise Invalid({"by": "Say who improvises the supply."})
    change.viewer.require_control(by if improvised and by else item.holder)
    change.viewer.require_sight(item.holder)
    if item.power_lasts is None or item.power_left is None:
        raise Conflict(f"{item} has no power counter.")
    workshop = Workshop(change.viewer, {item.holder_side_id, by.side_id if by else item.holder_side_id})
    change.forbid(*recharge_objections(workshop, item, by if improvised else None))
    left = improvised_power(item.power_left, item.power_lasts) if improvised else item.power_lasts
    change.update(item, power_left=left)
    if improvised and by:
        change.tell(
            f"{by} improvises a supply for {item.title}.", by.audience & item.audience, by, item.holder, item
        )
    change.tell(f"{item.title} is recharged.", item.audience, item.holder, item)
    note_power(change, item, ", from a makeshift supply" if improvised else "")
    change.result = {"power_left": left}


def recharge_objections(workshop: Workshop, item: Item, improviser: Character | None) -> list[str]:
    """Why it cannot be recharged: by that character from a makeshift source, or else at facilities."""
    downtime = workshop.downtime(item.holder_side_id)
    if improviser is None:
        reasons = {"No recharging facilities are at hand.": not (downtime and downtime.recharge)}
    else:
        repair = workshop.repair(item, improviser)
        reasons = {
            "No makeshift power source is at hand.": not (downtime and downtime.power_source),
            f"{improviser} is {improviser.status}.": improviser.status != Status.ACTIVE,
            f"{improviser} is on another side.": not repair.same_side,
            f"{improviser} lacks the skill to improvise a supply for it.": not repair.skilled,
        }
    return [reason for reason in (workshop.closed_because, *filter(reasons.get, reasons)) if reason]


def note_power(change: Change, item: Item, how: str = "") -> None:
    left = (
        f"power for {item.power_left} of {item.power_lasts} games{how}" if item.power_left else "out of power"
    )
    tone = Tone.PLAIN if item.power_left else Tone.BAD
    change.note(f"{item.title}: {left}.", item.audience, item, topic=Topic.POWER, tone=tone)
