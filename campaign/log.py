"""The journal as one viewer may read it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404

from campaign.models import Character, Entry, Mention
from campaign.viewer import Request, Viewer, find

# A summary, a line of working or a roll, as the journal stores it.
Part = dict[str, Any]


@dataclass(frozen=True)
class Line:
    text: str
    audience: list[str]
    about: list[str]
    topic: str
    tone: str
    rule: str


@dataclass(frozen=True)
class ToldRoll:
    label: str
    sides: int
    faces: list[int]
    typed: bool
    said: str


@dataclass(frozen=True)
class Told:
    """An entry, with everything that the viewer may not know left out."""

    id: str
    kind: str
    at: datetime
    user: str | None
    characters: list[str]
    summary: str
    dice: list[ToldRoll]
    working: list[Line]
    result: dict[str, Any]
    prompts: list[Part]
    undoes: str | None
    undone: bool
    can_undo: bool


def entries_for(viewer: Viewer) -> QuerySet[Entry]:
    """Newest first. Pass them through `tell` before showing them."""
    entries = Entry.objects.filter(campaign=viewer.campaign).defer("rows", "schema", "flips", "woken")
    if viewer.is_gm:
        return entries
    heard = reduce(or_, (Q(audience__contains=ear) for ear in sorted(viewer.ears)))
    gives_away = Mention.objects.filter(entry=OuterRef("id"), named=True, subject__in=_hidden(viewer))
    return entries.filter(heard).exclude(Exists(gives_away))


def record_of(viewer: Viewer, subject_id: str) -> QuerySet[Entry]:
    """The service record of a character or item."""
    return entries_for(viewer).filter(mentions__subject=subject_id)


def find_entry(request: Request, entry_id: str) -> tuple[Viewer, Entry]:
    viewer, entry = find(request, Entry, entry_id)
    if not viewer.is_gm and not entries_for(viewer).filter(id=entry.id).exists():
        raise Http404
    return viewer, entry


def tell(viewer: Viewer, entries: Iterable[Entry], about: str | None = None) -> list[Told]:
    """With `about`, lines that concern only other characters or items are left out."""
    hidden = set() if viewer.is_gm else set(_hidden(viewer))
    return [_tell(viewer, entry, hidden, about) for entry in entries]


def why_not_undo(viewer: Viewer, entry: Entry) -> str:
    """Why this viewer has no right to undo it; empty if they have."""
    if viewer.is_gm:
        return ""
    if not viewer.user or entry.user_id != viewer.user.id:
        return "Only a GM can undo what someone else did."
    return "The app rolled for this, so only a GM can undo it." if entry.server_rolled else ""


def _hidden(viewer: Viewer) -> QuerySet[Character, str]:
    """Deleting a hidden character does not give them away."""
    hidden = Character.objects.filter(campaign=viewer.campaign, hidden=True).order_by()
    deletions = Entry.objects.filter(campaign=viewer.campaign, kind="character.delete", undone=False)
    deleted = Mention.objects.filter(entry__in=deletions.filter(audience=""))
    return hidden.values_list("id", flat=True).union(deleted.values_list("subject"))


def _tell(viewer: Viewer, entry: Entry, hidden: set[str], about: str | None) -> Told:
    def audible(part: Part) -> bool:
        return viewer.hears(part["audience"]) and hidden.isdisjoint(
            (*part["audience"], *part.get("about", ()))
        )

    heard = [summary for summary in entry.summaries if viewer.hears(summary["audience"])]
    lines = _lines(entry, audible)
    known = {subject for part in (*heard, *lines) for subject in part["about"]} - hidden
    return Told(
        id=entry.id,
        kind=entry.kind,
        at=entry.created_at,
        user=entry.user_name or None,
        characters=[
            each
            for each, was_hidden in entry.characters.items()
            if viewer.is_gm or (each in known and not was_hidden)
        ],
        summary=heard[0]["text"] if heard else "Done." if entry.written else str(entry),
        dice=[
            ToldRoll(roll["label"], roll["sides"], roll["faces"], roll["typed"], roll["said"])
            for roll in entry.dice
            if audible(roll)
        ],
        working=[
            Line(line["text"], line["audience"], line["about"], line["topic"], line["tone"], line["rule"])
            for line in lines
            if about is None or not line["about"] or about in line["about"]
        ],
        result=entry.result if heard[:1] == entry.summaries[:1] else {},
        prompts=[prompt for prompt in entry.prompts if audible(prompt)],
        undoes=entry.undoes_id,
        undone=entry.undone,
        can_undo=entry.undoable and not entry.undone and not why_not_undo(viewer, entry),
    )


def _lines(entry: Entry, audible: Callable[[Part], bool]) -> list[Part]:
    lines, heard_last = [], False
    for line in entry.working:
        if line["otherwise"] and heard_last:
            continue
        if heard_last := audible(line):
            lines.append(line)
    return lines
