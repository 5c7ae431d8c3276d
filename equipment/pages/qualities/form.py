"""The form in which a GM writes a quality. Rows come and go, so it is always drawn from what was typed."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from django import forms

from campaign.models import HouseQuality
from campaign.viewer import Viewer
from equipment.pages.qualities.parts import (
    CONDITIONS,
    KINDS,
    NAMES,
    QUALITIES,
    Part,
    Typed,
    box,
    menu,
    places,
    tick,
)
from equipment.services.qualities import draft_quality
from rules.alphabet import alphabetical
from rules.qualities.drafts import Draft
from rules.qualities.lexicon import Lexicon
from rules.qualities.quality import Sort, Step, Takes
from rules.qualities.reading import MAX_NAME, MAX_PARTS, MAX_REMINDER
from rules.qualities.wording import SORTS, mark_of

BRACKETS = {
    Takes.NOTHING: "Nothing",
    Takes.RATING: "A rating, such as (3)",
    Takes.KIND: "A kind, such as (orks)",
}
HEAD = ("name", "sort", "reminder", "takes", "usual_rating")
# A new one starts with a row for the commonest case.
FIRST_LINE = {"lines-0-target": "", "lines-0-when-0-check": ""}


class QualityForm(forms.Form):
    def __init__(
        self, typed: Typed, viewer: Viewer, row: HouseQuality | None = None, *, saving: bool = False
    ) -> None:
        """Until they are `saving`, nothing is said of what they have yet to fill in."""
        super().__init__(typed)
        self.viewer, self.row, self.saving = viewer, row, saving
        self.fields = _head_fields()
        self.parts = [
            part(typed, f"{kind}-{place}", viewer.rules.lexicon)
            for kind, part in KINDS.items()
            for place in places(typed, kind)[:MAX_PARTS]
        ]
        self.problems = dict(self._placed())

    def is_valid(self) -> bool:
        return not self.draft.problems

    @cached_property
    def written(self) -> dict[str, Any]:
        return {
            **{name: self.data.get(name, "") for name in HEAD},
            **{kind: [each.written for each in self._filled(kind)] for kind in KINDS},
            "reminds": [step.value for step in Step if self.data.get(f"reminds-{step}")],
        }

    @cached_property
    def draft(self) -> Draft:
        return draft_quality(self.viewer.campaign, self.written, self.row)

    @property
    def automated(self) -> bool:
        return self.draft.quality.automated

    @property
    def mark(self) -> str:
        return mark_of(self.automated)

    @property
    def shown_at(self) -> list[forms.BoundField]:
        return [self[f"reminds-{step}"] for step in Step]

    @property
    def addable(self) -> dict[str, str]:
        return {kind: part.adds for kind, part in KINDS.items() if len(places(self.data, kind)) < MAX_PARTS}

    @property
    def suggestions(self) -> dict[str, list[str]]:
        lexicon = self.viewer.rules.lexicon
        qualities = sorted({each.name for each in lexicon.qualities.values()}, key=alphabetical)
        conditions = sorted(lexicon.conditions, key=alphabetical)
        return {QUALITIES: qualities, CONDITIONS: conditions, NAMES: [*conditions, *qualities]}

    def focus_on(self, prefix: str) -> None:
        """The row that has just been added."""
        for part in self.parts:
            firsts = {part.prefix: part.in_view[0]} | {each.prefix: each["check"] for each in part.checks}
            if prefix in firsts:
                firsts[prefix].field.widget.attrs["autofocus"] = True

    def _filled(self, kind: str) -> list[Part]:
        return [each for each in self.parts if each.kind == kind and not each.blank]

    def _placed(self) -> Iterator[tuple[str, str]]:
        """Gives each part its sentence or its problem, and yields the problems that belong to none."""
        parts = {f"{kind}.{place}": each for kind in KINDS for place, each in enumerate(self._filled(kind))}
        for name, sentence in self.draft.words.items():
            parts[name].words = sentence
        for name, problem in self.draft.problems.items():
            path = name.split(".", 2)
            if part := parts.get(".".join(path[:2])):
                self._blame(part, "".join(path[2:]), problem)
            elif self.saving or self.data.get(name, "").strip():
                self._point_at(self[name if name in self.fields else "name"], name)
                yield name, problem

    def _blame(self, part: Part, name: str, problem: str) -> None:
        if not (self.saving or part.text(name) or name not in part.fields):
            return
        labelled = f"{part[name].label}: {problem}" if name in part.fields else problem
        part.words, part.problem = "", part.problem or labelled
        self._point_at(part[name if name in part.fields else part.usual[0]], part.prefix, name in part.fields)

    def _point_at(self, field: forms.BoundField, verdict: str, is_at_fault: bool = True) -> None:
        """A refused save takes them to the first."""
        if self.saving:
            marks = {"aria-describedby": f"verdict-{verdict}", "autofocus": True}
            field.field.widget.attrs |= marks | ({"aria-invalid": "true"} if is_at_fault else {})


def typed_from(written: Mapping[str, Any], lexicon: Lexicon) -> dict[str, str]:
    """What someone would have typed to write this."""
    typed = {name: "" if written[name] is None else str(written[name]) for name in HEAD}
    typed |= {f"reminds-{step}": "on" for step in written["reminds"]}
    for kind, part in KINDS.items():
        for place, each in enumerate(written[kind]):
            typed |= {f"{kind}-{place}-{name}": value for name, value in part.typed_from(each, lexicon)}
    return typed


def rearranged(typed: Typed) -> tuple[dict[str, str], str]:
    """After a tap on `add_row` or `remove_row`, each of which names a prefix. It gives the new row's too."""
    if gone := typed.get("remove_row"):
        return {name: value for name, value in typed.items() if not name.startswith(f"{gone}-")}, ""
    if not (under := typed.get("add_row")):
        return dict(typed), ""
    new = f"{under}-{max(places(typed, under), default=-1) + 1}"
    return {**typed, f"{new}-": ""}, new


def _head_fields() -> dict[str, forms.Field]:
    return {
        "name": box("Name", maxlength=MAX_NAME),
        "sort": menu("Sort", {each: SORTS[each].one for each in Sort}),
        "reminder": forms.CharField(
            required=False,
            help_text="In your own words. Use it for anything that is left to the table.",
            widget=forms.Textarea({"rows": 2, "maxlength": MAX_REMINDER}),
        ),
        **{f"reminds-{step}": tick(step.capitalize()) for step in Step},
        "takes": menu("In its brackets", BRACKETS),
        "usual_rating": box("Usual rating", "For one that is written without.", inputmode="numeric"),
    }
