"""Gives each action an operation of its own in the OpenAPI schema, with the inputs that it declares."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from campaign.api.declared import Schema, belonging_to, component_name, object_of, property_of, shape_of
from rules.combat.actions import MODIFIER_CHOICES, Action, Timing
from rules.combat.inputs import MAX_PICKS, Pick, Steps
from rules.system import System
from rules.systems import systems

RUN = "/api/v1/characters/{id}/actions/{name}/"
ANSWER = "/api/v1/prompts/{id}/answer/"
COMPONENTS = "#/components/schemas/"
JSON = "application/json"
USUALLY_NEEDED = "Needed, unless it does not apply or follows from how things stand."

Declaration = tuple[type[System], Action]


@shape_of.register
def _pick(field: Pick) -> Schema:
    if not field.many:
        return {"type": "string", "description": "A key of this input's `options` just now."}
    many = {"type": "array", "items": {"type": "string"}, "maxItems": MAX_PICKS}
    return many | {"description": "Keys of this input's `options` just now."}


@shape_of.register
def _steps(field: Steps) -> Schema:
    required = [each.key for each in field.fields if each.required]
    step = object_of(field.fields) | ({"required": required} if required else {})
    return {"type": "array", "items": step, "maxItems": MAX_PICKS}


def describe_actions(result: Schema, **context: Any) -> Schema:
    """A postprocessing hook. One URL pattern serves every action, so the generator sees only one."""
    paths, components = result["paths"], result["components"]["schemas"]
    declared = [(system, each) for system in systems().values() for each in system.fighting.actions.values()]
    by_name: dict[str, list[Declaration]] = defaultdict(list)
    for system, action in declared:
        if action.timing != Timing.PROMPT:
            by_name[action.name].append((system, action))
    for name, versions in sorted(by_name.items()):
        operation = _operation(paths[RUN]["post"], name, versions)
        _take(operation, versions, components)
        paths[RUN.replace("{name}", name)] = {"post": operation}
    for path in (RUN, f"{RUN}odds/"):
        [parameter] = (each for each in paths[path]["post"]["parameters"] if each["name"] == "name")
        parameter["schema"] = {"type": "string", "enum": sorted(by_name)}
    answers = [(system, action) for system, action in declared if action.timing == Timing.PROMPT]
    _take(paths[ANSWER]["post"], answers, components, or_any=True)
    return result


def _operation(general: Schema, name: str, versions: Sequence[Declaration]) -> Schema:
    operation = deepcopy(general)
    return operation | {
        "operationId": f"actions_{name}",
        "summary": " / ".join(dict.fromkeys(action.label for _, action in versions)),
        "description": "\n\n".join(f"**{system.name}.** {_about(action)}" for system, action in versions),
        "tags": [f"actions: {system.name}" for system, _ in versions],
        "parameters": [each for each in operation["parameters"] if each["name"] != "name"],
    }


def _about(action: Action) -> str:
    cost = f"Cost: {action.cost}." if action.cost else ""
    return " ".join(filter(None, [action.help, cost, "GM only." if action.gm_only else ""]))


def _take(
    operation: Schema,
    versions: Sequence[Declaration],
    components: Schema,
    *,
    or_any: bool = False,
) -> None:
    """`or_any` keeps the general body as a last choice."""
    body = operation["requestBody"]["content"][JSON]
    common = components[body["schema"]["$ref"].removeprefix(COMPONENTS)]["properties"]
    shapes, examples = [], {}
    for system, action in versions:
        name = component_name(system.key, action.name, "action")
        components[name] = _inputs(system, action, common)
        shapes.append({"$ref": COMPONENTS + name})
        examples[name] = {"summary": components[name]["title"], "value": _example(action)}
    if or_any:
        shapes.append(body["schema"])
    body |= {"schema": {"anyOf": shapes} if shapes[1:] else shapes[0], "examples": examples}


def _inputs(system: type[System], action: Action, common: Mapping[str, Schema]) -> Schema:
    schema = belonging_to(system, action.name) | object_of(action.inputs)
    schema["description"] = action.help
    properties = schema["properties"]
    for field in action.inputs:
        if field.required:
            described = properties[field.key]
            described["description"] = f"{described.get('description', '')} {USUALLY_NEEDED}".strip()
    for field in MODIFIER_CHOICES:
        properties[field.key] = property_of(field) | {"description": "Labels of the `modifiers` in its odds."}
    properties |= deepcopy(common)
    return schema


def _example(action: Action) -> dict[str, Any]:
    return {field.key: _sample(shape_of(field), field.key) for field in action.inputs if field.required}


def _sample(shape: Schema, key: str) -> Any:
    match shape:
        case {"enum": [first, *_]} | {"minimum": first}:
            return first
        case {"items": items}:
            return [_sample(items, key)]
        case {"properties": properties}:
            return {each: _sample(properties[each], each) for each in shape.get("required", ())}
    return key.upper()
