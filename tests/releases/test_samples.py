"""What each release wrote must open in this one. `make samples` adds a folder."""

import gzip
import json
from pathlib import Path

import pytest

from campaign.models import User
from quartermaster.archive.reading import import_archive, parse
from tests.campaign.api.client import Api
from tests.quartermaster.backups.contents import shell
from tests.servers import Installation
from tests.visitor import Visitor
from tools.sample_table import facts_of

PAGES = ("", "group/", "log/", "armoury/", "workshop/", "games/", "encounters/")
FACTS = """
import json
from django.test import Client
from campaign.models import Campaign, User
from tools.sample_table import facts_of

client = Client()
client.force_login(User.objects.get(is_admin=True), "django.contrib.auth.backends.ModelBackend")
print(json.dumps([facts_of(Campaign.objects.get(encounters__status="running")), client.session.session_key]))
"""


@pytest.fixture(params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture(params=["database", "backup"])
def installation(request, release, tmp_path):
    with Installation.empty(tmp_path) as installation:
        if request.param == "backup":
            assert installation.run("restore", release / "backup.zip").returncode == 0
        else:
            installation.environ["DATABASE_URL"] = ""
            installation.home.mkdir()
            database = gzip.decompress((release / "quartermaster.sqlite3.gz").read_bytes())
            (installation.home / "quartermaster.sqlite3").write_bytes(database)
        yield installation


def carry_the_fight_on(gm, path):
    [fight] = gm.get(f"{path}encounters/?status=running")["results"]
    root = path.partition("campaigns/")[0]
    [prompt] = gm.get(f"{path}prompts/")["results"]
    gm.post(f"{root}prompts/{prompt['id']}/answer/")
    gm.post(f"{root}encounters/{fight['id']}/next-turn/", override=True)
    assert gm.get(f"{root}encounters/{fight['id']}/")["active"] != fight["active"]


@pytest.mark.sweep
def test_an_installation_opens_as_it_was_left_and_its_fight_goes_on(installation, facts):
    with installation.serving() as server:
        found, session = json.loads(shell(installation, FACTS))
        assert found == facts

        [campaign] = server.client(facts["player"]["token"]).get("/campaigns/")["results"]
        gm = server.client(installation.token(facts["gm"]))
        for each in gm.get("/campaigns/")["results"]:
            for page in PAGES:
                response = server.get(f"/campaigns/{each['id']}/{page}", {"Cookie": f"sessionid={session}"})
                assert response.status == 200, page
        carry_the_fight_on(gm, f"/campaigns/{campaign['id']}/")


def test_an_archive_imports_as_it_was_left_and_its_fight_goes_on(release, facts, db):
    gm = User.objects.create_user("Ada")
    campaign = import_archive(gm, parse(gzip.decompress((release / "archive.json.gz").read_bytes()))).campaign

    found = facts_of(campaign)
    assert found["fight"] == facts["fight"]
    assert found["campaigns"] == {campaign.name: facts["campaigns"][campaign.name]}
    for page in (*PAGES, "fight/"):
        assert Visitor(gm).go(f"/campaigns/{campaign.id}/{page}").status == 200
    carry_the_fight_on(Api(gm), f"campaigns/{campaign.id}/")
