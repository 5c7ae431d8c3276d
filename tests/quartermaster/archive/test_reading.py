import json
from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.models import Campaign, Invitation
from campaign.services.members import accept_invitation
from quartermaster.api import archive as archive_api
from quartermaster.archive.reading import import_archive
from quartermaster.archive.writing import campaign_archive
from rules.errors import Invalid
from tests.campaign.api.client import Api
from tests.quartermaster.world import rolled_back
from tests.visitor import Screen, Visitor, address, nothing_changes


@pytest.fixture
def archive(world):
    archive = json.loads(json.dumps(campaign_archive(world.table.campaign)))
    return archive | {"catalogue": archive["catalogue"][:2], "log": archive["log"][:12]}


def changed(archive, path, value):
    archive, (*steps, last) = deepcopy(archive), path
    reduce(getitem, steps, archive)[last] = value
    return archive


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 1


def upload(user, content):
    visitor = Visitor(user)
    sent = {"archive": SimpleUploadedFile("campaign.json", content)}
    return Screen(visitor, visitor.client.post(address("import-campaign"), sent, follow=True))


@pytest.mark.parametrize(
    ("path", "value", "place"),
    [
        (["format_version"], 2, "format_version"),
        (["campaign", "system"], "necromunda", "campaign.system"),
        (["campaign", "settings"], {"luck": 1}, "campaign.settings.luck"),
        (["characters", 0, "name"], "x" * 101, "characters[0].name"),
        (["characters", 0, "name"], "a\x00", "characters[0].name"),
        (["characters", 0, "stats"], {"ws": -1}, "characters[0].stats.ws"),
        (["characters", 0, "health"], {"mana": 1}, "characters[0].health.mana"),
        (["characters", 0, "side"], "@characters/0", "characters[0].side"),
        (["characters", 1, "id"], "@characters/0", "characters[1].id"),
        (["characters", 0, "password"], "x", "characters[0]"),
        (["items", 3, "weight"], "-1", "items[3].weight"),
        (["items", 3, "fault_chance"], 101, "items[3].fault_chance"),
        (["items", 3, "power_left"], 9, "items[3].power_left"),
        (["items", 3, "profile"], {"damage": "101d6"}, "items[3].profile.damage"),
        (["items", 3, "container"], "@items/3", "items[3].container"),
        (["items", 3, "side"], "@sides/0", "items"),
        (["qualities", 0, "lines", 0, "target"], "luck", "qualities[0].lines.0.target"),
        (
            ["qualities"],
            [{"id": f"@qualities/{n}", "name": n, "sort": "mod"} for n in "01" * 101],
            "qualities",
        ),
        (
            ["qualities"],
            [{"id": f"@qualities/{len(n)}", "name": n, "sort": "mod"} for n in ("A b", "ab")],
            "qualities",
        ),
        (["games", 0, "status"], "paused", "games[0].status"),
        (["sides", 1, "is_party"], True, "sides"),
        (["prompts", 0, "action"], "explode", "prompts[0].action"),
        (["prompts", 0, "carried"], {}, "facts"),
        (["log", 0, "working"], [{"text": 1}], "log[0].working"),
        (["log", 0, "result"], {"a": [{"b\x00": 1}]}, "log[0].result"),
        (["log", 0, "result"], {"a": ["fine", "\ud800"]}, "log[0].result"),
        (["log", 0, "result"], {"a": [1.5, float("inf")]}, "log[0].result"),
        (["log", 0, "result"], nested(13), "log[0].result"),
        (["log", 0, "created_at"], "2026-01-01T10:00:00", "log[0].created_at"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_is_written(world, archive, path, value, place):
    with nothing_changes(), pytest.raises(Invalid) as refused:
        import_archive(world.table.gm, changed(archive, path, value))

    assert list(refused.value.errors) == [place]


@pytest.mark.parametrize("text", ["a\tb\r\nc", "\\N", "\\.", "100%s 'so' \"said\" \\", "Žofie 🎲"])
def test_the_log_keeps_text_that_means_something_to_a_database(world, archive, text):
    archive["log"][0] |= {
        "user_name": text,
        "result": {text: text} | nested(12),
        "mentions": {text[:14]: True},
    }

    entry = import_archive(world.table.gm, archive).campaign.entries.get(number=1)

    assert (entry.user_name, entry.result) == (text, {text: text} | nested(12))
    assert [(each.subject, each.named) for each in entry.mentions.all()] == [(text[:14], True)]


def test_whatever_is_swapped_for_junk_it_is_refused_or_can_be_played(world, archive):
    random, visitor = Random(6), Visitor(world.table.gm)
    junk = [
        None,
        "",
        "x",
        -1,
        0,
        10**20,
        1.5,
        True,
        [],
        [[]],
        {},
        {"a": {}},
        "@sides/0",
        "@items/0",
        "@characters/1",
    ]
    outcomes = set()

    for _ in range(60):
        name = random.choice([name for name, rows in archive.items() if isinstance(rows, list) and rows])
        place = random.randrange(len(archive[name]))
        spoiled = changed(
            archive, [name, place, random.choice(list(archive[name][place]))], random.choice(junk)
        )
        with rolled_back():
            try:
                campaign = import_archive(world.table.gm, spoiled).campaign
            except Invalid:
                outcomes.add("refused")
                continue
            outcomes |= {visitor.visit(page, campaign).status for page in ("dashboard", "fight", "workshop")}

    assert outcomes == {"refused", 200}


def test_a_cut_off_archive_gives_the_position(world):
    with nothing_changes():
        screen = upload(world.table.gm, b'{"format_version": 1,\n "campaign": {"name"')

    assert (
        screen.errors["archive"]
        == "Nothing was imported. It is cut off, or is not JSON, at line 2, column 21."
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_notepad_has_saved_again_still_imports(world, archive, encoding):
    screen = upload(world.table.outsider, json.dumps(archive, indent=2).encode(encoding))

    assert "Played before the import" in screen.text


def test_one_that_is_sent_again_is_not_stored_again(world, archive, django_assert_max_num_queries):
    client = Visitor(world.table.outsider).client

    def send():
        file = SimpleUploadedFile("ours.json", json.dumps(archive).encode())
        return client.post(address("import-campaign"), {"archive": file, "key": "the same"}).url

    first = send()

    # The session, the user and the receipt.
    with django_assert_max_num_queries(3):
        assert send() == first


def test_the_api_takes_one_larger_than_other_requests_but_not_past_its_limit(world, archive, monkeypatch):
    api, body = Api(world.table.gm), json.dumps(archive) + " " * 3_000_000

    def status():
        return api.client.post("/api/v1/campaigns/import/", body, content_type="application/json").status_code

    assert status() == 201
    monkeypatch.setattr(archive_api, "MAX_BYTES", 3_000_000)
    assert status() == 413


def test_a_player_is_invited_back_to_their_side_and_characters_once(world, archive):
    table = world.table
    campaign = import_archive(table.gm, archive).campaign
    former = campaign.former_players.get(name="rival")

    Visitor(table.gm).press("invite-back", former)
    member = accept_invitation(table.outsider, Invitation.objects.get(campaign=campaign).code)

    assert (member.side.name, [each.character.name for each in member.controls.all()]) == ("Rivals", ["Vex"])
    assert not campaign.invitations.exists()
    assert "rival" not in campaign.former_players.values_list("name", flat=True)
    assert Campaign.objects.get(id=table.campaign.id).members.filter(user=table.rival).exists()
