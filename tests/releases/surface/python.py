"""The public names of Python packages, and the arguments of what can be called."""

from functools import cache

import griffe

from tests.releases.surface.offers import borrowed, offer

BY_PLACE = (griffe.ParameterKind.positional_only, griffe.ParameterKind.positional_or_keyword)
CATCH_ALLS = {griffe.ParameterKind.var_positional: "*", griffe.ParameterKind.var_keyword: "**"}


def packages(folder, names):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    loaded = {name: loader.load(name, try_relative_path=False) for name in names}

    @cache
    def described(path):
        thing = loader.modules_collection[path]
        if thing.is_function:
            return offer(_arguments(thing), kind="a function")
        if thing.is_attribute:
            return offer()
        members = {name: member(thing, each) for name, each in thing.all_members.items() if _is_public(each)}
        return offer(members, kind=f"a {thing.kind.value}")

    def member(parent, each):
        if not each.is_alias:
            return described(each.path)
        try:
            target = each.final_target
        except (griffe.AliasResolutionError, griffe.CyclicAliasError):
            target = None
        offered = described(target.path) if target and not target.is_module else offer()
        return offered if parent.is_module and each.is_exported else borrowed(offered)

    return offer({name: described(package.path) for name, package in loaded.items()})


def _is_public(member):
    name = member.name
    return name != "migrations" and (not name.startswith("_") or name in ("__init__", "__call__"))


def _is_service(function):
    return any(each.callable_path == "campaign.journal.service" for each in function.decorators)


def _arguments(function):
    arguments = {}
    for place, each in enumerate(function.parameters, start=1):
        if each.kind in CATCH_ALLS:
            arguments[CATCH_ALLS[each.kind]] = offer()
            continue
        # A service is declared with a change, but called with an actor, and only by place.
        unnamed = each.kind == griffe.ParameterKind.positional_only or (place == 1 and _is_service(function))
        name = f"argument {place}" if unnamed else each.name
        # Only a literal is a string. Any other default may be spelled differently and mean the same.
        default = each.default if isinstance(each.default, str) else None
        place = place if each.kind in BY_PLACE else None
        arguments[name] = offer(needed=each.required, default=default, place=place)
    return arguments
