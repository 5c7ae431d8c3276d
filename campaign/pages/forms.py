"""Forms that read values as people write them. The services check the limits."""

import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.core import signing
from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

from campaign.models import Recorded
from rules import fields as declared
from rules.modifiers import Modifier
from rules.numbers import plain
from rules.spelling import read_number
from rules.system import System

DATE_FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"]


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


class Number(forms.CharField):
    """Takes `3.5kg`, `3,5` and `15%`, which a browser's own number box would throw away."""

    def __init__(
        self, *, units: Collection[str] = (), whole: bool = True, signed: bool = False, **options: Any
    ) -> None:
        self.units, self.whole = units, whole
        options.setdefault("empty_value", None)
        # A phone's number pad has no minus sign.
        keypad = "text" if signed else "numeric" if whole else "decimal"
        options.setdefault("widget", forms.TextInput({"inputmode": keypad, "autocomplete": "off"}))
        super().__init__(**options)

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        try:
            number = read_number(text, self.units, whole=self.whole) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if number is None:
            return self.empty_value
        return int(number) if self.whole else number

    def prepare_value(self, value: Any) -> Any:
        return plain(value) if isinstance(value, Decimal) else value

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.to_python(initial), data)


class Prose(forms.CharField):
    """A browser can send back other line endings than it was given, which is no edit."""

    def __init__(self, *, rows: int = 3, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": rows}), required=False, **options)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self.to_python(initial) != self.to_python(data)


def form_field(field: declared.Field) -> forms.Field:
    """The box for a value that a game declares. Its own `clean` runs later, in the service."""
    notes = [
        field.help,
        f"({field.mark.capitalize()}.)" if field.mark and field.mark != declared.Mark.SETTING else "",
    ]
    options: dict[str, Any] = {
        "label": field.label,
        "help_text": " ".join(filter(None, notes)),
        "required": field.required,
        "initial": field.default,
    }
    match field:
        case declared.Flag():
            return forms.BooleanField(**options)
        case declared.Choice():
            blank = [("", "–")] if field.default is None else []
            return forms.ChoiceField(choices=[*blank, *field.options.items()], **options)
        case declared.Choices():
            return forms.MultipleChoiceField(
                choices=field.options.items(), widget=forms.CheckboxSelectMultiple, **options
            )
        case declared.Whole():
            return Number(units=field.units, signed=field.low < 0, **options)
    return forms.CharField(**options)


def model_fields(model: type[models.Model], *names: str) -> dict[str, forms.Field]:
    fields = forms.fields_for_model(model, names)
    for name, field in fields.items():
        if isinstance(field, forms.IntegerField):
            whole = not isinstance(field, forms.DecimalField)
            fields[name] = Number(
                whole=whole,
                label=field.label,
                help_text=field.help_text,
                initial=field.initial,
                empty_value=field.initial,
                required=False,
            )
        elif isinstance(field.widget, forms.Textarea):
            fields[name] = Prose(label=field.label, help_text=field.help_text)
        elif isinstance(field, forms.DateField):
            field.widget, field.input_formats = forms.DateInput({"type": "date"}, "%Y-%m-%d"), DATE_FORMATS
            field.show_hidden_initial = False
    return fields


def modifiers_field() -> forms.Field:
    return Prose(rows=2, help_text="One to a line, such as “+10 Toughness” or “−20 all tests when blinded”.")


def modifiers_text(rules: System, modifiers: Iterable[Modifier]) -> str:
    return "\n".join(modifier.describe(rules.modifier_targets) for modifier in modifiers)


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
