"""The games on offer: every folder in this package is one."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import rules
from rules.system import System


@cache
def systems() -> dict[str, type[System]]:
    folders = (module.name for module in iter_modules(rules.__path__) if module.ispkg)
    return {name: import_module(f"rules.{name}").SYSTEM for name in folders}
