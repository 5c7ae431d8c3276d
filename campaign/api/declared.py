"""Describes to OpenAPI what each game declares: stats, profiles, settings and inputs."""

from collections.abc import Iterable
from functools import singledispatch
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction
from rest_framework import serializers

from rules.fields import Choice, Choices, DiceField, Field, Flag, Text, Whole
from rules.notation import MAX_DICE
from rules.system import System
from rules.systems import systems

Schema = dict[str, Any]
# Marks a shape that belongs to one game, with that game's key.
SYSTEM = "x-system"


@singledispatch
def shape_of(field: Field) -> Schema:
    return {"type": "string"}


@shape_of.register
def _whole(field: Whole) -> Schema:
    unit = f"In {field.units[0]}." if field.units else ""
    return {"type": "integer", "minimum": field.low, "maximum": field.high, "description": unit}


@shape_of.register
def _flag(field: Flag) -> Schema:
    return {"type": "boolean"}


@shape_of.register
def _choice(field: Choice) -> Schema:
    if not all(isinstance(option, int) for option in field.options):
        return {"type": "string", "enum": list(field.options)}
    meanings = "; ".join(f"`{option}`: {label}" for option, label in field.options.items())
    return {"type": "integer", "enum": list(field.options), "description": f"{meanings}."}


@shape_of.register
def _choices(field: Choices) -> Schema:
    return {"type": "array", "items": {"type": "string", "enum": list(field.options)}}


@shape_of.register
def _text(field: Text) -> Schema:
    return {"type": "string", "maxLength": field.max_length}


@shape_of.register
def _dice(field: DiceField) -> Schema:
    return {"type": "string", "example": "2d10+3", "description": f"At most {MAX_DICE} dice."}


def property_of(field: Field, *, nullable: bool = False) -> Schema:
    schema = {"title": field.label, **shape_of(field)}
    if description := f"{field.help} {schema.pop('description', '')}".strip():
        schema["description"] = description
    if field.default is not None:
        schema["default"] = list(field.default) if isinstance(field.default, tuple) else field.default
    if nullable and "enum" in schema:
        schema["enum"].append(None)
    return schema | {"nullable": True} if nullable else schema


def object_of(fields: Iterable[Field], *, nullable: bool = False) -> Schema:
    properties = {field.key: property_of(field, nullable=nullable) for field in fields}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def component_name(*keys: str) -> str:
    return "".join(key.title().replace("_", "") for key in keys)


def belonging_to(system: type[System], what: str) -> Schema:
    return {"title": f"{system.name}: {what}", SYSTEM: system.key}


class Declared(serializers.DictField):
    """Values whose keys depend on the game. The services check them against the `System`'s `attribute`."""

    def __init__(self, attribute: str, **options: Any) -> None:
        self.attribute = attribute
        super().__init__(**options)


class DeclaredSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Declared

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Schema:
        components = [self._component(system, direction) for system in systems().values()]
        for component in components:
            auto_schema.registry.register_on_missing(component)
        return {"anyOf": [component.ref for component in components]}

    def _component(self, system: type[System], direction: Direction) -> ResolvedComponent:
        attribute, sent = self.target.attribute, direction == "request"
        what = str(self.target.field_name)
        name = component_name(system.key, attribute, "request" if sent else "")
        schema = belonging_to(system, what) | object_of(getattr(system, attribute), nullable=sent)
        if sent:
            schema |= {"description": "Null puts a value back to its default.", "example": {}}
        return ResolvedComponent(name, ResolvedComponent.SCHEMA, schema, name)  # type: ignore[no-untyped-call]
