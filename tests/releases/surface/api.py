"""What an OpenAPI document offers. Components are followed, so that swapping one for a larger is growth."""

from tests.releases.surface.offers import offer

LEAST, MOST = ("minimum", "minLength", "minItems"), ("maximum", "maxLength", "maxItems")


def operations(document):
    components = document["components"]["schemas"]
    return offer(
        {
            f"{method.upper()} {path}": _operation(operation, components)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        }
    )


def _operation(operation, components):
    parts = {f"named {operation['operationId']}": offer()}
    for each in operation.get("parameters", ()):
        taken = shape(each["schema"], components, taken=True)
        parts[f"{each['in']} {each['name']}"] = taken | offer(needed=each.get("required"))
    body = operation.get("requestBody", {})
    for media, content in body.get("content", {}).items():
        taken = shape(content["schema"], components, taken=True)
        parts[f"takes {media}"] = taken | offer(needed=body.get("required"))
    for status, response in operation["responses"].items():
        parts[f"gives {status}"] = offer(
            {
                media: shape(content.get("schema", {}), components, taken=False)
                for media, content in response.get("content", {}).items()
            }
        )
    return offer(parts)


def shape(schema, components=None, *, taken):
    """What is `taken` may be accepted more widely. What is given may gain fields and words, but no types."""
    parts, types = {}, set()
    variants = list(_variants(schema, components))
    for each in variants:
        types |= {each.get("type", "anything"), *["null"] * each.get("nullable", False)}
        if "x-system" in each:
            name = f"{each['x-system']} {each['title'].partition(': ')[2]}"
            parts[name] = offer(_parts(each, components, taken))
        else:
            parts |= _parts(each, components, taken)
    types = None if "anything" in types else sorted(types | {"integer"} if "number" in types else types)
    only = variants[0] if len(variants) == 1 else {}
    if not taken:
        return offer(parts, gives=types, words=only.get("enum"))
    least, most = (next((only[key] for key in keys if key in only), None) for keys in (LEAST, MOST))
    choices, default = only.get("enum"), only.get("default")
    return offer(parts, takes=types, choices=choices, least=least, most=most, default=default)


def _variants(schema, components):
    within = [each for key in ("allOf", "anyOf", "oneOf") for each in schema.get(key, ())]
    if "$ref" in schema:
        within = [components[schema["$ref"].rpartition("/")[2]]]
    if not within:
        yield schema
    for each in within:
        for variant in _variants(each, components):
            yield variant | {"nullable": True} if schema.get("nullable") else variant


def _parts(schema, components, taken):
    parts = {}
    for key, each in schema.get("properties", {}).items():
        required = {"needed" if taken else "always": key in schema.get("required", ())}
        parts[key] = shape(each, components, taken=taken) | offer(**required)
    for name, key in (("each", "items"), ("any key", "additionalProperties")):
        if isinstance(schema.get(key), dict):
            parts[name] = shape(schema[key], components, taken=taken)
    return parts
