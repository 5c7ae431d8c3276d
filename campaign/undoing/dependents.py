"""Which later entries rest on an earlier one."""

from collections.abc import Iterable, Sequence

from django.db.models import Q, QuerySet

from campaign.errors import Conflict
from campaign.models import Entry
from campaign.undoing.cells import Cell, Cells, changed_by, rows_named_by, stated_by
from campaign.undoing.upgrades import outdated

MAX_REWIND = 500


def since(entry: Entry) -> list[Entry]:
    """The entry and every undoable one after it, newest first."""
    found = list(_after(entry)[:MAX_REWIND])
    if len(found) == MAX_REWIND:
        raise Conflict(f"That is more than {MAX_REWIND} changes ago. Go back in shorter steps.")
    return [*found, entry]


def standing(entries: Sequence[Entry]) -> list[Entry]:
    """Those that still have an effect. A change and its undo cancel out, if both are among them."""
    reaching_out = flipped_by(each for each in entries if each.undoes_id) - {each.id for each in entries}
    return [
        each
        for each in entries
        if not each.undone and (not each.undoes_id or not reaching_out.isdisjoint(each.flips))
    ]


def with_dependents(entry: Entry) -> list[Entry]:
    """The entry and those that changed what it changed, or relied on it, or on one of them. Newest first."""
    taken, changed, needed = [entry], Cells(changed_by(entry)), Cells(rows_named_by(entry))
    for later in reversed(standing(since(entry)[:-1])):
        cells = changed_by(later)
        if changed.overlap([*cells, *later.relies_on, *rows_named_by(later)]) or needed.overlap(cells):
            taken.insert(0, later)
            changed.add(cells)
            needed.add(rows_named_by(later))
    return taken


def relying_on(newest_first: Sequence[Entry]) -> Entry | None:
    """The latest entry, other than these, that still stands and relied on something that they changed."""
    oldest = newest_first[-1]
    # A change that was redone counts from then.
    redone = flipped_by(_after(oldest).exclude(undoes=None).only("flips"))
    later = Entry.objects.filter(Q(number__gt=oldest.number) | Q(id__in=redone), campaign=oldest.campaign_id)
    candidates = later.filter(undone=False).exclude(relies_on=[]).exclude(id__in=_going(newest_first))
    changes = [(each, Cells(changed_by(each))) for each in newest_first]
    for candidate in candidates.only("number", "relies_on"):
        for entry, changed in changes:
            if (candidate.number > entry.number or candidate.id in redone) and changed.overlap(
                candidate.relies_on
            ):
                return candidate
    return None


def overwriting(newest_first: Sequence[Entry]) -> Entry | None:
    """The latest other entry to have changed a field that the oldest did, even back to the same value."""
    entry = newest_first[-1]
    later = standing(list(_after(entry).only("undone", "undoes", "flips")))
    others = {each.id for each in later} - _going(newest_first)
    changed = Cells(cell for cell in stated_by(entry) if cell[1:])
    candidates = _after(entry).iterator() if others else ()
    return next((each for each in candidates if each.id in others and changed.overlap(_edits(each))), None)


def _edits(entry: Entry) -> list[Cell]:
    return [] if outdated(entry) else [cell for cell in changed_by(entry) if cell[1:]]


def undermining(undo: Entry) -> Entry | None:
    """The latest entry to have changed something that those which this undo took away had relied on."""
    returning = Entry.objects.filter(id__in=undo.flips, undone=True).exclude(relies_on=[])
    relied_on = [cell for cells in returning.values_list("relies_on", flat=True) for cell in cells]
    if not relied_on:
        return None
    grounds = Cells(relied_on)
    return next((each for each in standing(since(undo)[:-1]) if grounds.overlap(changed_by(each))), None)


def flipped_by(undos: Iterable[Entry]) -> set[str]:
    """The entries that these undos, taken together, have undone or redone."""
    flips: set[str] = set()
    for each in undos:
        flips ^= set(each.flips)
    return flips


def _going(entries: Sequence[Entry]) -> set[str]:
    return {each.id for each in entries} | flipped_by(entries)


def _after(entry: Entry) -> QuerySet[Entry]:
    return Entry.objects.filter(campaign=entry.campaign_id, number__gt=entry.number, undoable=True)
