"""An outside program, holding one user's token."""

from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient

from campaign.models import Token

ROOT = "/api/v1/"


class Api:
    """Each call checks the status, which is the method's usual one unless `expect` says otherwise."""

    def __init__(self, user):
        self.token, secret = Token.issue(user, "tests")
        self.client = APIClient()
        self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")

    def send(self, method, path, body=None, *, expect, key=None):
        address = path if "://" in path else ROOT + path
        headers = {"Idempotency-Key": key} if key else {}
        response = getattr(self.client, method)(address, body, headers=headers)
        assert response.status_code == expect, response.content
        return response.json() if response.content else None

    def get(self, path, expect=200):
        return self.send("get", path, expect=expect)

    def list(self, path):
        return self.get(path)["results"]

    def create(self, path, **body):
        return self.send("post", path, body, expect=201)

    def post(self, path, expect=200, **body):
        return self.send("post", path, body, expect=expect)

    def patch(self, path, expect=200, **body):
        return self.send("patch", path, body, expect=expect)

    def delete(self, path, expect=204):
        return self.send("delete", path, expect=expect)

    def queries(self, path):
        self.get(path)
        with CaptureQueriesContext(connection) as captured:
            self.get(path)
        return len(captured)


def each(field, rows):
    return [row[field] for row in rows]
