"""The games on offer: every folder in this package that names its `SYSTEM`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

import rules
from rules.system import System


@cache
def systems() -> dict[str, type[System]]:
    folders = [import_module(f"rules.{each.name}") for each in iter_modules(rules.__path__) if each.ispkg]
    return {folder.SYSTEM.key: folder.SYSTEM for folder in folders if hasattr(folder, "SYSTEM")}
