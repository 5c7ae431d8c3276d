"""Pick-lists of a campaign's rows, limited to what the viewer may know of."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from campaign.models import Row


class RowChoice(forms.TypedChoiceField):
    """Like ModelChoiceField, over rows that are already loaded, and of any mix of models."""

    def __init__(self, rows: Iterable[Row] | Mapping[Row, str], *, blank: str = "", **options: Any) -> None:
        labels = rows if isinstance(rows, Mapping) else {row: str(row) for row in rows}
        by_id = {row.id: row for row in labels}
        choices = [(row.id, label) for row, label in labels.items()]
        super().__init__(
            choices=[("", blank), *choices] if blank else choices,
            coerce=by_id.get,
            empty_value=None,
            required=not blank,
            error_messages={"invalid_choice": "That is not one of the choices any more."},
            **options,
        )

    def has_changed(self, initial: Any, data: Any) -> bool:
        return (initial or "") != (data or "")


class RowTicks(forms.TypedMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, rows: Iterable[Row], **options: Any) -> None:
        by_id = {row.id: row for row in rows}
        choices = [(key, str(row)) for key, row in by_id.items()]
        super().__init__(choices=choices, coerce=by_id.get, required=False, **options)
