"""SIGKILL in the middle of writes. Each hands over one of a stack: two items, a log entry and a receipt."""

import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Event
from uuid import uuid4

import pytest

from tests.servers import PATIENCE, Installation

pytestmark = pytest.mark.sweep

KILLS = 20
WRITERS = 2
STACK = 999


@dataclass
class Writer:
    path: str
    body: dict
    key: str = field(default_factory=lambda: uuid4().hex)
    acknowledged: list[str] = field(default_factory=list)

    def give(self, client):
        """If the last one got no answer, this repeats it under the same key."""
        with client.open("POST", self.path, self.body, **{"Idempotency-Key": self.key}) as response:
            entry = json.loads(response.read())
        assert response.status == 200, entry
        self.acknowledged.append(entry["id"])
        self.key = uuid4().hex

    def give_until_cut_off(self, client, under_way):
        try:
            while True:
                self.give(client)
                under_way.set()
        # An answer can be cut short anywhere, even between its headers.
        except (OSError, HTTPException, json.JSONDecodeError):
            return
        finally:
            under_way.set()


def kill_during_writes(server, token, writers, seconds):
    under_way = Event()
    with ThreadPoolExecutor(len(writers)) as threads:
        streams = [
            threads.submit(each.give_until_cut_off, server.client(token), under_way) for each in writers
        ]
        under_way.wait(PATIENCE)
        time.sleep(seconds)
        server.process.kill()
    for stream in streams:
        stream.result()


def test_after_twenty_kills_every_acknowledged_change_is_there_once_and_none_is_half_made(tmp_path):
    moments = random.Random(0)
    with Installation.empty(tmp_path) as installation:
        token = installation.token("gm")
        with installation.serving() as server:
            gm = server.client(token)
            campaign = f"/campaigns/{gm.post('/campaigns/', name='Vraks', system='inquisitor')['id']}/"
            kael, mira = (gm.post(f"{campaign}characters/", name=name)["id"] for name in ("Kael", "Mira"))
            stack = gm.post(f"/characters/{kael}/items/", name="Ration", quantity=STACK)["id"]
        writers = [
            Writer(f"/items/{stack}/give/", {"character": mira, "quantity": 1}) for _ in range(WRITERS)
        ]

        for _ in range(KILLS):
            with installation.serving() as server:
                kill_during_writes(server, token, writers, moments.uniform(0, 0.15))

        with installation.serving() as server:
            gm = server.client(token)
            for writer in writers:
                writer.give(gm)
            logged = gm.get(f"{campaign}log/?kind=item.give&page_size=500")["results"]
            kept, given = (gm.get(f"/characters/{each}/items/")["results"] for each in (kael, mira))

    acknowledged = [entry for writer in writers for entry in writer.acknowledged]
    assert len(acknowledged) > KILLS
    assert sorted(entry["id"] for entry in logged) == sorted(acknowledged)
    assert [item["quantity"] for item in kept + given] == [STACK - len(acknowledged), len(acknowledged)]
