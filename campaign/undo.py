"""Undo: a new entry that puts the recorded rows back, and can itself be undone."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.apps import apps
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, models, transaction

from campaign import rows
from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.log import entries_for, tell, why_not_undo
from campaign.models import Entry, Mention, Recorded
from rules.audience import GM_ONLY, combined
from rules.errors import Invalid
from rules.numbers import count

MAX_REWIND = 500
UNDONE, REDONE = "Undone: ", "Redone: "

# One of an entry's `rows`.
Record = dict[str, Any]


class InTheWay(Conflict):
    """Something later depends on the entry. A GM can still undo everything back to it."""


class _Blocked(Exception):
    def __init__(self, row_id: str) -> None:
        self.row_id = row_id


@service("undo")
def undo(change: Change, entry: Entry) -> None:
    entry = _reread(change, entry)
    if reason := why_not_undo(change.viewer, entry):
        raise PermissionDenied(reason)
    _check_undoable(entry)
    _check_not_rolled_again(change, entry)
    _reverse(change, entry, [entry])
    change.entry.summaries = [each | {"text": _reversed_summary(each["text"])} for each in entry.summaries]
    change.entry.characters = entry.characters
    for mention in entry.mentions.all():
        change.mention(mention.subject, named=mention.named)


@service("undo")
def undo_back_to(change: Change, entry: Entry) -> None:
    """Undoes this entry and everything since, as one change."""
    change.viewer.require_gm("undo other changes along with it")
    entry = _reread(change, entry)
    _check_undoable(entry)
    since = list(change.campaign.entries.filter(number__gte=entry.number, undoable=True)[: MAX_REWIND + 1])
    if len(since) > MAX_REWIND:
        raise Conflict(f"That is more than {MAX_REWIND} changes ago. Go back in shorter steps.")
    _reverse(change, entry, since)
    change.tell(f"{UNDONE}{count(len(since), 'change')}, back to “{entry}”", GM_ONLY)
    change.tell(f"{UNDONE}the latest changes", combined(frozenset(each.audience.split()) for each in since))


def _reread(change: Change, entry: Entry) -> Entry:
    if not (found := change.campaign.entries.filter(id=entry.id).first()):
        raise Invalid({"entry": "This campaign has no such entry."})
    return found


def _check_undoable(entry: Entry) -> None:
    if entry.undone:
        raise Conflict("That has already been undone.")
    if not entry.undoable:
        raise Conflict("That kind of change cannot be undone.")
    if any(name != rows.latest_migration(app) for app, name in entry.schema.items()):
        raise Conflict("That was done before Quartermaster was upgraded, so it can no longer be undone.")


def _check_not_rolled_again(change: Change, entry: Entry) -> None:
    """A redo must not bring back a roll that has since been replaced: that would make two tries of one."""
    returning = Entry.objects.filter(id__in=entry.flips, undone=True).exclude(dice=[])
    subjects = Mention.objects.filter(entry__in=returning).values("subject")
    later = change.campaign.entries.filter(number__gt=entry.number, undone=False).exclude(dice=[])
    if later.filter(mentions__subject__in=subjects).exists():
        raise InTheWay("The dice have been rolled again since then.")


def _reversed_summary(text: str) -> str:
    if text.startswith(UNDONE):
        return REDONE + text.removeprefix(UNDONE)
    return UNDONE + text.removeprefix(REDONE)


def _reverse(change: Change, target: Entry, newest_first: Sequence[Entry]) -> None:
    try:
        with transaction.atomic():
            _restore(change, _net_changes(newest_first))
    except _Blocked as blocked:
        raise _name_obstacle(change, target, blocked.row_id) from None
    except IntegrityError:
        raise _name_obstacle(change, target, "") from None
    flips: set[str] = set()
    for entry in newest_first:
        flips ^= {entry.id, *entry.flips}
        change.wake(frozenset(entry.woken))
    Entry.objects.filter(id__in=flips).update(undone=~models.F("undone"))
    change.entry.undoes, change.entry.flips = target, sorted(flips)


def _net_changes(newest_first: Iterable[Entry]) -> list[Record]:
    """Each row's earliest "before", with its latest "after"."""
    net: dict[str, Record] = {}
    for entry in newest_first:
        for row in entry.rows:
            net[row["id"]] = net.get(row["id"], row) | {"before": row["before"]}
    return [row for row in net.values() if row["before"] != row["after"]]


def _restore(change: Change, records: list[Record]) -> None:
    gone, kept, back = [], [], []
    for model, record, row in _with_current_rows(change, records):
        if (row and rows.picture(row)) != record["after"]:
            raise _Blocked(record["id"])
        values = record["before"] and rows.values_from(model, record["before"])
        if row is None:
            back.append(model(id=record["id"], version=record["version"] + 1, **values))
        elif values:
            kept.append((row, values))
        else:
            gone.append(row)
    # Removing first frees any unique value that a returning row needs. Foreign keys are checked after.
    for row in gone:
        change.erase(row)
    for row, values in kept:
        change.update(row, **values)
    for row in back:
        change.create(row)
    _check_not_needed(gone)
    _check_fits([row for row, _ in kept] + back)


def _with_current_rows(
    change: Change, records: list[Record]
) -> Iterator[tuple[type[Recorded], Record, Recorded | None]]:
    by_model = defaultdict(list)
    for record in records:
        by_model[apps.get_model(record["model"])].append(record)
    for model, recorded in by_model.items():
        found = change.read(model._base_manager.filter(id__in=[record["id"] for record in recorded]))
        current = {row.id: row for row in found}
        for record in _without_leavers(model, recorded):
            yield model, record, current.get(record["id"])


def _without_leavers(model: type[Recorded], records: list[Record]) -> list[Record]:
    """What hung on a membership left with it, for good. That must not block the rest of an undo."""
    for field in rows.recorded_fields(model):
        if isinstance(field, models.ForeignKey) and not issubclass(field.related_model, Recorded):
            targets = [(record["before"] or record["after"])[field.attname] for record in records]
            remaining = field.related_model._base_manager.in_bulk(targets)
            records = [each for each, target in zip(records, targets, strict=True) if target in remaining]
    return records


def _check_not_needed(gone: list[Recorded]) -> None:
    for model in {type(row) for row in gone}:
        ids = [row.id for row in gone if type(row) is model]
        for link in rows.links_to(model):
            if orphan := rows.pointing_at(link, ids).first():
                raise _Blocked(orphan.pk)
    if any(row.is_missed() for row in gone):
        raise _Blocked("")


def _check_fits(restored: list[Recorded]) -> None:
    wanted = defaultdict(set)
    for row in restored:
        for field in rows.recorded_fields(type(row)):
            if isinstance(field, models.ForeignKey) and (target := getattr(row, field.attname)):
                wanted[field.related_model].add(target)
    for model, ids in wanted.items():
        if missing := ids - set(model._base_manager.filter(pk__in=ids).values_list("pk", flat=True)):
            raise _Blocked(missing.pop())
    for row in restored:
        if not row.makes_sense():
            raise _Blocked("")


def _name_obstacle(change: Change, target: Entry, row_id: str) -> InTheWay:
    """Names the latest entry that touched the row, as long as the viewer may know of it."""
    later = entries_for(change.viewer).defer(None).filter(number__gt=target.number, undone=False)
    for entry in later[:MAX_REWIND] if row_id else ():
        if not entry.undoes_id and any(row["id"] == row_id for row in entry.rows):
            return InTheWay(f"A later change is in the way: “{tell(change.viewer, [entry])[0].summary}”")
    return InTheWay("A later change is in the way.")
