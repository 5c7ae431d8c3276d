"""Undo: a new entry that puts the recorded rows back, and can itself be undone."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, models, transaction

from campaign.errors import Conflict
from campaign.journal import Actor, Change, service
from campaign.live import relay
from campaign.live.switchboard import Signal
from campaign.log import Told, entries_for, tell, why_not_undo
from campaign.models import Control, Entry, Mention
from campaign.undoing import dependents
from campaign.undoing.cells import Cell, Cells, changed_by
from campaign.undoing.cells import Record as Record
from campaign.undoing.dependents import MAX_REWIND as MAX_REWIND
from campaign.undoing.restoring import Blocked, restore
from campaign.undoing.upgrades import outdated
from campaign.viewer import Viewer
from rules.audience import GM_ONLY, combined
from rules.errors import Invalid, Refusal
from rules.numbers import count

UNDONE, REDONE = "Undone: ", "Redone: "


class InTheWay(Conflict):
    """Something later depends on the entry. They can be undone together."""


@service("undo")
def undo(change: Change, entry: Entry) -> None:
    entry = _undoable(change, entry)
    _reverse_out_of_order(change, [entry])
    _echo(change, entry)


@service("undo")
def undo_with_dependents(change: Change, entry: Entry, listed: Collection[str] | None = None) -> None:
    """Undoes this entry and those that depend on it, such as an attack and the answers to its prompts.

    `listed` has the ids of those that the screen listed. No other will be undone.
    """
    entry = _undoable(change, entry)
    taken = dependents.with_dependents(entry)
    if any(why_not_undo(change.viewer, each) for each in taken[:-1]):
        raise _in_the_way(change.viewer, taken[0])
    _check_as_listed(taken, listed)
    _reverse_out_of_order(change, taken)
    if others := taken[:-1]:
        following = f"and {count(len(others), 'change')} that depended on it"
        change.tell(f"{_reversed_summary(str(entry).rstrip('.'))}, {following}.", GM_ONLY)
    _echo(change, entry)
    _tell_the_rest(change, others)


@service("undo")
def undo_back_to(change: Change, entry: Entry, listed: Collection[str] | None = None) -> None:
    """Undoes this entry and everything since, as one change. `listed` is as for `undo_with_dependents`."""
    change.viewer.require_gm("undo other changes along with it")
    entry = _undoable(change, entry)
    taken = dependents.since(entry)
    _check_as_listed(dependents.standing(taken) or [entry], listed)
    _reverse(change, taken)
    change.tell(f"{UNDONE}{count(len(taken), 'change')}, back to “{entry}”", GM_ONLY)
    _tell_the_rest(change, taken)


@dataclass(frozen=True)
class WaysBack:
    """What would go along with an entry, newest first and itself last. Empty if that way is closed."""

    viewer: Viewer
    entry: Entry

    @cached_property
    def with_dependents(self) -> list[Told]:
        """Found by trying it, so that what is offered is what will work."""
        try:
            with transaction.atomic():
                taken = dependents.with_dependents(self.entry)
                undo_with_dependents(Actor(self.viewer), self.entry)
                transaction.set_rollback(True)
        except (Refusal, PermissionDenied):
            return []
        return tell(self.viewer, taken)

    @cached_property
    def back_to(self) -> list[Told]:
        """Leaves out each change that has been undone already, and its undo."""
        if not (self.viewer.is_gm and tell(self.viewer, [self.entry])[0].can_undo):
            return []
        try:
            return tell(self.viewer, dependents.standing(dependents.since(self.entry)))
        except Conflict:
            return []


def _undoable(change: Change, entry: Entry) -> Entry:
    """The entry as it stands under the lock."""
    if not (found := change.campaign.entries.filter(id=entry.id).first()):
        raise Invalid({"entry": "This campaign has no such entry."})
    if reason := why_not_undo(change.viewer, found):
        raise PermissionDenied(reason)
    if found.undone:
        raise Conflict("That has already been undone.")
    if not found.undoable:
        raise Conflict("That kind of change cannot be undone.")
    _check_not_outdated([found])
    return found


def _check_not_outdated(entries: Sequence[Entry]) -> None:
    if any(map(outdated, entries)):
        raise Conflict(
            "That was stored differently before Quartermaster was upgraded, so it cannot be undone."
        )


def _check_as_listed(taken: Sequence[Entry], listed: Collection[str] | None) -> None:
    if listed is not None and {each.id for each in taken} - set(listed):
        raise InTheWay("More has happened since that list was drawn up. Nothing has been undone.")


def _reverse_out_of_order(change: Change, newest_first: Sequence[Entry]) -> None:
    """Later entries stay, so none of them may rest on these."""
    _check_not_outdated(newest_first)
    for entry in newest_first:
        if entry.undoes_id:
            _check_not_rolled_again(entry, newest_first)
            if (obstacle := dependents.undermining(entry)) and obstacle not in newest_first:
                raise _in_the_way(change.viewer, obstacle)
    if obstacle := dependents.relying_on(newest_first) or dependents.overwriting(newest_first):
        raise _in_the_way(change.viewer, obstacle)
    _reverse(change, newest_first)


def _check_not_rolled_again(entry: Entry, going: Sequence[Entry]) -> None:
    """A redo must not bring back a roll that has since been replaced: that would make two tries of one."""
    returning = Entry.objects.filter(id__in=entry.flips, undone=True).exclude(dice=[])
    subjects = Mention.objects.filter(entry__in=returning).values("subject")
    later = Entry.objects.filter(campaign=entry.campaign_id, number__gt=entry.number, undone=False)
    rolls = later.exclude(dice=[]).exclude(id__in=[each.id for each in going])
    if rolls.filter(mentions__subject__in=subjects).exists():
        raise InTheWay("The dice have been rolled again since then.")


def _reverse(change: Change, newest_first: Sequence[Entry]) -> None:
    _check_not_outdated(newest_first)
    try:
        with transaction.atomic():
            restore(change, newest_first)
    except Blocked as blocked:
        raise _in_the_way(change.viewer, _last_to_change(blocked.cell, newest_first)) from None
    except IntegrityError:
        raise _in_the_way(change.viewer, None) from None
    flips = {each.id for each in newest_first} ^ dependents.flipped_by(newest_first)
    Entry.objects.filter(id__in=flips).update(undone=~models.F("undone"))
    change.entry.undoes, change.entry.flips = newest_first[-1], sorted(flips)
    for entry in newest_first:
        change.wake(frozenset(entry.woken))
        change.viewer.use(entry.rights)
    _wake_those_concerned_now(change, newest_first)


def _wake_those_concerned_now(change: Change, entries: Sequence[Entry]) -> None:
    """A character may have been revealed, or have changed sides, since."""
    seen = {each for entry in entries if entry.woken for each in entry.characters}
    unseen = {each for entry in entries for each, was_hidden in entry.characters.items() if was_hidden}
    for character in change.campaign.characters.filter(id__in=seen | unseen):
        change.wake(character.onlookers if character.id in unseen else character.audience)
    # Whoever has just stopped playing one of them is no longer in that audience.
    records = (record for entry in entries if entry.woken for record in entry.rows)
    controls = (each["after"] for each in records if each["model"] == Control._meta.label_lower)
    relay.send(Signal.CHANGED, sorted({each["member_id"] for each in controls if each}))


def _echo(change: Change, entry: Entry) -> None:
    """Whoever heard of the entry hears of its undoing, in the same words."""
    change.entry.summaries += [each | {"text": _reversed_summary(each["text"])} for each in entry.summaries]
    change.entry.characters = dict(entry.characters)
    for mention in entry.mentions.all():
        change.mention(mention.subject, named=mention.named)


def _tell_the_rest(change: Change, entries: Sequence[Entry]) -> None:
    if listeners := combined(frozenset(each.audience.split()) for each in entries):
        change.tell(f"{UNDONE}the latest changes", listeners)


def _reversed_summary(text: str) -> str:
    if text.startswith(UNDONE):
        return REDONE + text.removeprefix(UNDONE)
    return UNDONE + text.removeprefix(REDONE)


def _last_to_change(cell: Cell, going: Sequence[Entry]) -> Entry | None:
    oldest, blamed = going[-1], Cells([cell] if cell else [])
    later = Entry.objects.filter(campaign=oldest.campaign_id, number__gt=oldest.number, undoable=True)
    others = (each for each in dependents.standing(list(later[:MAX_REWIND])) if each not in going)
    return next((each for each in others if not outdated(each) and blamed.overlap(changed_by(each))), None)


def _in_the_way(viewer: Viewer, obstacle: Entry | None) -> InTheWay:
    """Names the obstacle, as long as the viewer may know of it."""
    if known := tell(viewer, entries_for(viewer).filter(id=obstacle.id) if obstacle else []):
        return InTheWay(f"A later change is in the way: “{known[0].summary}”")
    return InTheWay("A later change is in the way.")
