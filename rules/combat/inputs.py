"""Inputs whose choices come from the scene."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.combat.play import Play
from rules.errors import Invalid
from rules.fields import Field, Fields
from rules.gear import Gear
from rules.sheet import Sheet, Status

MAX_PICKS = 100


@dataclass(frozen=True, kw_only=True)
class Pick(Field):
    """One, or `many`, of the options that hold just now. If needed, a lone option picks itself."""

    options: Callable[[Play], Mapping[str, str]]
    many: bool = False

    def clean(self, value: object) -> str | list[str] | None:
        picked: list[Any] = value if self.many and isinstance(value, list) else [value]
        if len(picked) > MAX_PICKS or not all(isinstance(each, str) for each in picked):
            raise ValueError("Give a list of ids or names." if self.many else "Give an id or a name.")
        return (list(dict.fromkeys(picked)) or None) if self.many else picked[0]

    def check(self, play: Play, value: str | list[str]) -> None:
        options = self.options(play)
        if not all(each in options for each in (value if isinstance(value, list) else [value])):
            raise ValueError("That is not one of the choices here.")


@dataclass(frozen=True, kw_only=True)
class Band(Pick):
    """A choice that a later input can give exactly, as a distance gives a range. A form keeps them agreed."""

    exact: str
    # The option that the rule will go by.
    applied: Callable[[Play], str]


@dataclass(frozen=True, kw_only=True)
class Steps(Field):
    """A list of objects. A form offers `length` slots, each with the ready-made `options`."""

    fields: Fields
    options: Callable[[Play], Sequence[tuple[str, Mapping[str, Any]]]]
    length: Callable[[Play], int]

    def clean(self, value: object) -> list[dict[str, Any]] | None:
        if not isinstance(value, list) or len(value) > MAX_PICKS:
            raise ValueError(f"Give a list of at most {MAX_PICKS} objects.")
        try:
            return [
                self.fields.merge({}, step, str(number)) for number, step in enumerate(value, start=1)
            ] or None
        except Invalid as invalid:
            raise ValueError(f"Number {invalid}") from None

    def check(self, play: Play, steps: list[dict[str, Any]]) -> None:
        for step in steps:
            for field in self.fields:
                if isinstance(field, Pick) and field.key in step:
                    field.check(play, step[field.key])


def someone(
    key: str,
    label: str,
    fits: Callable[[Play, Sheet], bool] = lambda play, sheet: sheet.id != play.actor.id,
    *,
    required: bool = True,
    many: bool = False,
    help: str = "",
) -> Pick:
    """A character whom the runner can see: by default anyone but the actor. Enemies are listed first."""

    def options(play: Play) -> dict[str, str]:
        present = (
            each for each in play.scene.sheets.values() if each.status == Status.ACTIVE and play.sees(each)
        )
        listed = sorted(
            (each for each in present if fits(play, each)),
            key=lambda each: (each.side == play.actor.side, play.system.fighting.is_out(each)),
        )
        return {each.id: each.name for each in listed}  # type: ignore[hidden-name]

    return Pick(key, label, options=options, required=required, many=many, help=help)


def something(
    key: str,
    label: str,
    fits: Callable[[Gear], bool],
    *,
    required: bool = True,
    also: Mapping[str, str] | None = None,
    help: str = "",
) -> Pick:
    """One of the actor's items. Unusable ones are listed too, so that the rule can say why not."""

    def options(play: Play) -> dict[str, str]:
        fitting = sorted(filter(fits, play.actor.gear), key=lambda item: (not item.usable, not item.equipped))
        labels = {item.id: f"{item.name} ({item.trouble})" if item.trouble else item.name for item in fitting}
        return labels | dict(also or {})

    return Pick(key, label, options=options, required=required, help=help)
