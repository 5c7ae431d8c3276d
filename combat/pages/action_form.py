"""An action's form, built from its declaration, with a dry run of the rule to show what comes next."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import QueryDict

from campaign.pages.dice import calls_in
from combat.stage import Stage
from combat.trial import Trial, try_out
from rules import fields
from rules.called_dice import CalledDice
from rules.combat.actions import Action
from rules.combat.inputs import Pick, Steps
from rules.combat.play import USING, WITHOUT, Play
from rules.combat.telling import Line, heard
from rules.dice import Need

MOST_CHIPS = 12
MAX_JSON = 20_000


@dataclass(frozen=True)
class Box:
    """One input, ready to draw. Its value is the strings that a browser would send back."""

    field: fields.Field
    widget: str
    value: list[str]
    options: list[tuple[str, str]]
    error: str
    given: bool


@dataclass(frozen=True)
class ActionForm:
    # A form that is sent and goes through is never drawn, and so needs no stage of its own.
    load_stage: Callable[[], Stage]
    action: Action
    character_id: str
    data: QueryDict
    carried: Mapping[str, Any] | None = None

    @cached_property
    def stage(self) -> Stage:
        return self.load_stage()

    @property
    def previewing(self) -> bool:
        """Opened or changed, but not yet sent."""
        return "send" not in self.data or "preview" in self.data

    @property
    def title(self) -> str:
        """A button that presets nothing can say better what the action is just now."""
        play = self._play()
        plain = (each.label for each in self.action.suggest(play) if not each.inputs)
        return f"{play.actor.name}: {play.spell(next(plain, self.action.label))}"

    @property
    def secret(self) -> bool:
        return "secret" in self.data

    @cached_property
    def given(self) -> dict[str, Any]:
        """What was pre-filled and left alone is not given, so that it goes on following the state."""
        given, shown = _json_object(self.data.get("preset")), _json_object(self.data.get("shown"))
        for each in self.action.inputs:
            sent = self.data.getlist(each.key)
            if sent != shown.get(each.key, []):
                given[each.key] = _value(each, sent)
        kept = self.data.getlist("keeping")
        given[USING] = self.data.getlist(USING)
        given[WITHOUT] = [label for label in self.data.getlist("considered") if label not in kept]
        if self.previewing:
            # A new choice above can take away one that was made below it.
            lapsed = self.action.read(self._play(), given)
            picks = {each.key for each in self.action.inputs if isinstance(each, Pick)}
            given = {key: value for key, value in given.items() if key not in lapsed or key not in picks}
        return given

    @cached_property
    def boxes(self) -> list[Box]:
        play = self._play()
        errors = self.action.read(play, self.given)
        return [self._box(play, each, errors.get(each.key, "")) for each in self.action.asked(play)]

    @property
    def folds(self) -> list[tuple[str, list[Box], bool]]:
        """Inputs that are declared with a group are tucked away under its name."""
        groups: dict[str, list[Box]] = {}
        for box in self.boxes:
            groups.setdefault(box.field.group, []).append(box)
        return [(name, boxes, any(box.given or box.error for box in boxes)) for name, boxes in groups.items()]

    @property
    def shown(self) -> str:
        return json.dumps({box.field.key: None if box.given else box.value for box in self.boxes})

    @property
    def has_errors(self) -> bool:
        return any(box.error for box in self.boxes)

    @property
    def missing(self) -> list[str]:
        """The labels of the inputs that the rule cannot start without."""
        errors = self.action.read(self._play(), self.given)
        return [box.field.label for box in self.boxes if box.field.key in errors and not box.error]

    @property
    def one_tap(self) -> bool:
        """A button that has said all there is to say just does it."""
        settled = (box.given or (isinstance(box.field, Pick) and len(box.options) < 2) for box in self.boxes)
        return self.trial.finished and all(settled)

    @property
    def trial(self) -> Trial:
        return self._tried[0]

    @property
    def rolls(self) -> list[tuple[Need, str]]:
        """Each that the rule has asked for so far, with what was typed for it."""
        return self._tried[1]

    @property
    def lines(self) -> list[Line]:
        lines = self.trial.play.lines if self.rolls else []
        return heard(lines, self.stage.viewer.hears)

    @cached_property
    def _tried(self) -> tuple[Trial, list[tuple[Need, str]]]:
        # While the form is being changed, the last box is the one that is still being typed in.
        calls = self.data.getlist("call")[:-1] if self.previewing else calls_in(self.data)
        dice = CalledDice(calls)
        trial = try_out(self.action, self._play(dice), self.given)
        return trial, list(zip(dice.asked, [*calls, ""], strict=False))

    def _play(self, dice: CalledDice | None = None) -> Play:
        return self.stage.glance(self.character_id, self.carried, dice, override="override" in self.data)

    def _box(self, play: Play, each: fields.Field, error: str) -> Box:
        given = each.key in self.given
        value = self.given[each.key] if error and given else play[each.key]
        widget, options = _widget(each, play)
        strings = _strings(each, value)
        if isinstance(each, Steps):
            strings += [""] * (each.length(play) - len(strings))
        return Box(each, widget, strings, options, error if given or not self.previewing else "", given)


def _widget(each: fields.Field, play: Play) -> tuple[str, list[tuple[str, str]]]:
    match each:
        case Steps():
            return "steps", [(_step(each, step), label) for label, step in each.options(play)]
        case fields.Choices():
            return "ticks", list(each.options.items())
        case Pick() | fields.Choice():
            listed = each.options(play) if isinstance(each, Pick) else each.options
            options = [(str(key), play.spell(label)) for key, label in listed.items()]
            if isinstance(each, Pick) and each.many:
                return "ticks", options
            none = [] if each.required or each.default is not None else [("", "None")]
            return "chips" if len(options) <= MOST_CHIPS else "select", none + options
        case fields.Flag():
            return "flag", []
    return "number" if isinstance(each, fields.Whole) else "text", []


def _step(steps: Steps, step: object) -> str:
    """The same text for an option and for that option once it has been read."""
    filled = {**steps.fields.defaults, **step} if isinstance(step, Mapping) else step
    return json.dumps(filled, sort_keys=True)


def _strings(each: fields.Field, value: Any) -> list[str]:
    if isinstance(each, fields.Flag):
        return ["on"] if value else []
    if _is_list(each):
        listed = value if isinstance(value, list) else []
        return [_step(each, step) if isinstance(each, Steps) else str(step) for step in listed]
    return ["" if value is None else str(value)]


def _value(each: fields.Field, sent: list[str]) -> Any:
    if isinstance(each, fields.Flag):
        return bool(sent)
    if isinstance(each, Steps):
        return [_json_object(step) for step in sent if step]
    return sent if _is_list(each) else sent[-1] if sent else None


def _is_list(each: fields.Field) -> bool:
    return isinstance(each, Steps | fields.Choices) or (isinstance(each, Pick) and each.many)


def _json_object(text: str | None) -> dict[str, Any]:
    try:
        value = json.loads((text or "{}")[:MAX_JSON])
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
