"""A mypy plugin: a rule that reads `Sheet.name` could give a hidden character away, so that is an error."""

from collections.abc import Callable
from pathlib import Path

from mypy.errorcodes import ErrorCode
from mypy.plugin import AttributeContext, Plugin
from mypy.types import Type

HIDDEN_NAME = ErrorCode("hidden-name", "Check that no rule reads a character's real name", "General")
ADVICE = 'Write f"{sheet}", which withholds a hidden name, and not sheet.name'


class HiddenNames(Plugin):
    def get_attribute_hook(self, fullname: str) -> Callable[[AttributeContext], Type] | None:
        return _refuse_in_rules if fullname == "rules.sheet.Sheet.name" else None


def _refuse_in_rules(context: AttributeContext) -> Type:
    """The apps know who is reading, and a rule does not."""
    if Path.cwd() / "rules" in Path(context.api.path).resolve().parents:
        context.api.fail(ADVICE, context.context, code=HIDDEN_NAME)
    return context.default_attr_type


def plugin(version: str) -> type[Plugin]:
    return HiddenNames
