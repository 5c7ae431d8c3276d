"""schemathesis makes requests from the schema. This points them at real rows, and sends them in process."""

import os
import re
from collections import Counter
from contextlib import contextmanager
from random import Random, SystemRandom

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core import NOT_SET
from schemathesis.specs.openapi import checks

from campaign.api.declared import SYSTEM, component_name

SEED = os.environ.get("FUZZ_SEED", "1")
# For each operation, and each of the valid and the invalid.
CASES = int(os.environ.get("FUZZ_CASES", "1"))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
JSON = "application/json"


def strictly(document, system):
    """With no room for a key that it does not describe nor, given a game, for another game's shapes."""
    components = document["components"]["schemas"]

    def fits(shape):
        return components.get(shape.get("$ref", "").rpartition("/")[2], {}).get(SYSTEM, system) == system

    def narrowed(value):
        if isinstance(value, list):
            return [narrowed(each) for each in value]
        if not isinstance(value, dict):
            return value
        if "anyOf" in value:
            value = value | {"anyOf": list(filter(fits, value["anyOf"])) or value["anyOf"]}
        if value.get("type") == "object" and "properties" in value:
            value = {"additionalProperties": False} | value
        return {key: narrowed(each) for key, each in value.items()}

    return narrowed(document)


@contextmanager
def seeded(name):
    """The operating system's randomness, which gives both the server's dice and its ids."""
    source = Random(f"{SEED} {name}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(SystemRandom, "getrandbits", lambda self, bits: source.getrandbits(bits))
        patch.setattr(SystemRandom, "randbytes", lambda self, count: source.randbytes(count))
        yield


@contextmanager
def connection_kept():
    """As Django's test client does, since the test's transaction must outlive the request."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


def media_type(operation):
    return next((body.media_type for body in operation.body), None)


class Fuzzer:
    def __init__(self, document, system=None):
        self.schema = schemathesis.openapi.from_dict(strictly(document, system))
        self.schema.config.generation.update(with_security_parameters=False, allow_extra_parameters=False)
        self.app = WSGIHandler()
        self.random = Random(f"{SEED} {system}")
        self.statuses = Counter()
        # Each operation's latest answer.
        self.tried, self.succeeded = {}, set()
        # The first departure of each kind from each operation.
        self.departures = {}

    def find(self, method, address):
        """The operation, and its path's parameters. A fixed word is a better match than a parameter."""
        for path in sorted(self.schema.raw_schema["paths"], key=lambda path: path.count("{")):
            if match := re.fullmatch(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", path), address):
                return self.schema[path][method], match.groupdict()
        return None, {}

    def draw(self, operation, part, mode=GenerationMode.POSITIVE, **fixed):
        """Values for one part of a request: its body or its query."""
        drawn = []

        @hypothesis.seed(self.random.getrandbits(64))
        @hypothesis.settings(
            max_examples=CASES + 1,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
            deadline=None,
            database=None,
        )
        @hypothesis.given(operation.as_strategy(mode, headers={}, **fixed))
        def collect(case):
            drawn.append(getattr(case, part))

        collect()
        # The first is always the emptiest.
        return [each for each in drawn[1:] if each is not NOT_SET]

    def bodies(self, *keys):
        """From one component, where the operation that takes it has many to choose from."""
        schema = self.schema.raw_schema["components"]["schemas"][component_name(*keys)]
        post = {"requestBody": {"required": True, "content": {JSON: {"schema": schema}}}, "responses": {}}
        alone = schemathesis.openapi.from_dict({"openapi": "3.0.3", "paths": {"/": {"post": post}}})
        return self.draw(alone["/"]["POST"], "body")

    def send(self, operation, token, path, query=None, **body):
        """Gives the answer's JSON if the request succeeded."""
        content = body | {"media_type": media_type(operation)} if body else {}
        case = operation.Case(path_parameters=path, query=query or {}, **content)
        headers = {"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"}
        if self.random.random() < 0.5:
            headers["Idempotency-Key"] = str(self.statuses.total())
        with connection_kept():
            response = case.call(app=self.app, headers=headers)
        self.tried[operation.label] = response.content[:150]
        self.statuses[response.status_code] += 1
        try:
            case.validate_response(response, checks=CHECKS)
        except BaseExceptionGroup as failures:
            for each in failures.exceptions:
                told = f"{each.title}: {each.message[:600]}\nSent {query} {body!r:.600}"
                self.departures.setdefault((operation.label, each.title), told)
        if response.status_code >= 300:
            return None
        self.succeeded.add(operation.label)
        return response.json() if JSON in "".join(response.headers.get("content-type", ())) else None

    def made_real(self, value, real, key=None):
        """Most of the time, a made-up value gives way to one of the `real` values for its key."""
        if isinstance(value, dict):
            return {name: self.made_real(each, real, name) for name, each in value.items()}
        if isinstance(value, list):
            return [self.made_real(each, real, key) for each in value]
        if value is not None and real.get(key) and self.random.random() < 0.9:
            return self.random.choice(real[key])
        return value

    def variations(self, good, drawn, real):
        """One bad field would hide all the rest, so each is also tried alone, in a body that is good."""
        if not isinstance(drawn, dict):
            return [drawn]
        drawn = self.made_real(drawn, real)
        alone = self.random.sample(sorted(drawn), min(len(drawn), 2)) if len(drawn) > 1 else []
        return [good | drawn, *(good | {key: drawn[key]} for key in alone)]

    def verdict(self):
        print(f"{len(self.succeeded)} of {len(self.tried)} operations gave a 2xx.", dict(self.statuses))
        for label in sorted(self.tried.keys() - self.succeeded):
            print("Only refused:", label, self.tried[label])
        return "\n\n".join(f"{label}\n{told}" for (label, _), told in self.departures.items())
