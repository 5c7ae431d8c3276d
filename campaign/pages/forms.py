"""How forms are drawn, and the form that makes or edits a row."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from campaign.errors import Stale
from campaign.models import Recorded
from campaign.pages.fields import Number, Prose, form_field
from campaign.pages.merging import both_texts, both_ticks
from rules import fields as declared

ROWS_FOR_TWO_TEXTS = 8


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def is_preview(data: QueryDict | None) -> bool:
    """The form was sent only to be drawn again, with what follows from what has been typed."""
    return data is not None and "preview" in data


@dataclass(frozen=True)
class Section:
    legend: str
    fields: list[forms.BoundField]
    style: str
    open: bool


class RowForm(forms.Form):
    """Makes a row or edits one. An edit sends only what was changed, so it never undoes someone else's.

    A field named `stats.ws` is the key `ws` of the value `stats`.
    """

    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, row: Recorded | None = None) -> None:
        super().__init__(data)
        self.row = row
        self._sent = data or QueryDict()
        self._layout: list[tuple[str, list[str], str, bool]] = []
        # Each field's value as the row has it now, and as the form showed it.
        self._now: dict[str, Any] = {}
        self._seen: dict[str, Any] | None = None

    def add(
        self, fields: Mapping[str, forms.Field], legend: str = "", style: str = "", *, open: bool = False
    ) -> None:
        self.fields.update(fields)
        self._layout.append((legend, list(fields), style, open))
        for name in fields if self.row else ():
            parent, _, key = name.partition(".")
            value = getattr(self.row, parent, None) if not key else getattr(self.row, parent).get(key)
            if value is not None:
                self.initial.setdefault(name, value.pk if isinstance(value, models.Model) else value)

    def add_declared(
        self, parent: str, fields: Iterable[declared.Field], style: str = "", open: Collection[str] = ()
    ) -> None:
        groups: dict[str, dict[str, forms.Field]] = {}
        for field in fields:
            groups.setdefault(field.group, {})[f"{parent}.{field.key}"] = form_field(field)
        for legend, group in groups.items():
            self.add(group, legend, style, open=legend in open)

    def remember_what_was_seen(self) -> None:
        """Call once every field is added."""
        if not self.row:
            return
        now = {
            name: field.prepare_value(self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
            if name not in RowForm.base_fields
        }
        self._now = json.loads(json.dumps(now, cls=DjangoJSONEncoder))
        if not self.is_bound:
            self.initial.update(version=self._version, seen=self._signed)
            return
        with suppress(signing.BadSignature):
            self._seen = json.loads(signing.loads(self.data.get("seen", "")))
            for name in self._now:
                field, value = self.fields[name], self._seen.get(name)
                self.initial[name] = field.to_python(value) if isinstance(field, forms.DateField) else value

    @property
    def previewing(self) -> bool:
        return is_preview(self._sent)

    def full_clean(self) -> None:
        super().full_clean()
        if self.previewing:
            # Half-filled is not wrong.
            self.errors.clear()

    def as_typed(self, name: str) -> Any:
        """A field's value so far, or None if it cannot be read or is not in the form."""
        try:
            return self.fields[name].clean(self[name].value()) if name in self.fields else None
        except forms.ValidationError:
            return None

    def clean(self) -> None:
        """An emptied box would silently go back to its default."""
        for name, field in self.fields.items():
            if not isinstance(field, Number) or name not in self.data or name in self.errors:
                continue
            blank = self.cleaned_data[name] is None or not self.data[name].strip()
            was = self[name].initial
            if blank and was and field.initial is not None and ("." in name or (self.row and field.initial)):
                self.add_error(name, f"Give a number. It was {was}.")

    def check_for_clashes(self) -> None:
        """Refuses to write over what someone else has changed since it was shown."""
        if any(name in self.changed_data for name in self._overtaken):
            raise Stale(str(self.row), self._version or 0)

    def catch_up(self, version: int) -> None:
        """Shows the other person's changes along with what was typed. Saving again is then meant."""
        data, typed = self._sent.copy(), self.changed_data
        for name in self._overtaken:
            value = self._together(name) if name in typed else self._now[name]
            data.setlist(name, list(map(str, value if isinstance(value, list) else [_or_blank(value)])))
        data["version"] = str(version)
        if self._seen is not None:
            data["seen"] = self._signed
        self.data = data

    def _together(self, name: str) -> Any:
        field, mine, theirs = self.fields[name], self[name].data, self._now[name]
        was = (self._seen or {}).get(name)
        if not field.has_changed(theirs, mine):
            return mine
        if isinstance(field, Prose):
            self.add_error(name, "You both changed this, so it now has their text and yours.")
            field.widget.attrs["rows"] = ROWS_FOR_TWO_TEXTS
            return both_texts(field.to_python(was), field.to_python(theirs), field.to_python(mine))
        if isinstance(field, forms.MultipleChoiceField):
            return both_ticks(was or [], theirs or [], mine)
        options = {str(key): label for key, label in getattr(field, "choices", ())}
        shown = options.get(str(theirs), _or_blank(theirs))
        self.add_error(
            name, f"They made this {'blank' if shown == '' else f'“{shown}”'}. Saving replaces it."
        )
        return mine

    @property
    def changed_meanwhile(self) -> list[str]:
        """The labels of what someone else has changed."""
        return [str(self[name].label) for name in self._overtaken]

    @property
    def _overtaken(self) -> list[str]:
        seen = self._now if self._seen is None else self._seen
        return [name for name, now in self._now.items() if _comparable(now) != _comparable(seen.get(name))]

    @property
    def _version(self) -> int | None:
        return self.row.version if self.row else None

    @property
    def _signed(self) -> str:
        return signing.dumps(json.dumps(self._now), compress=True)

    @property
    def sections(self) -> list[Section]:
        return [
            Section(
                legend,
                [self[name] for name in names],
                style,
                opened or any(name in self.errors for name in names),
            )
            for legend, names, style, opened in self._layout
            if names
        ]

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name in self.changed_data if self.row else self.fields:
            value = self.cleaned_data[name]
            # A box that was not on the screen is not sent, and says nothing.
            unsent = self.row and self.fields[name].widget.value_omitted_from_data(self.data, {}, name)
            if name in self.base_fields or unsent or (not self.row and value is None):
                continue
            parent, _, key = name.partition(".")
            values[parent] = values.get(parent, {}) | {key: value} if key else value
        return values

    @property
    def seen_version(self) -> int | None:
        """A change to something that it did not show, such as a wound, is no reason to refuse."""
        version: int | None = self.cleaned_data["version"]
        return version if self._seen is None or self._overtaken else self._version


def _or_blank(value: Any) -> Any:
    return "" if value is None else value


def _comparable(value: Any) -> Any:
    return (sorted(value) or "") if isinstance(value, list) else _or_blank(value)
