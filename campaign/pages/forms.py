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

from campaign.models import Recorded
from campaign.pages.fields import form_field
from rules import fields as declared


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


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
        if self.row and not self.is_bound:
            seen = {name: self[name].value() for name in self.fields if name not in self.base_fields}
            signed = signing.dumps(json.dumps(seen, cls=DjangoJSONEncoder), compress=True)
            self.initial.update(version=self.row.version, seen=signed)
        elif self.row:
            with suppress(signing.BadSignature):
                for name, value in json.loads(signing.loads(self.data.get("seen", ""))).items():
                    field = self.fields.get(name)
                    self.initial[name] = (
                        field.to_python(value) if isinstance(field, forms.DateField) else value
                    )

    def catch_up(self, version: int) -> None:
        """Once a conflict has been shown, saving again is meant."""
        self.data = data = self._sent.copy()
        data["version"] = str(version)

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
            if name in self.base_fields or (not self.row and value is None):
                continue
            parent, _, key = name.partition(".")
            values[parent] = values.get(parent, {}) | {key: value} if key else value
        return values

    @property
    def seen_version(self) -> int | None:
        version: int | None = self.cleaned_data["version"]
        return version
