import pytest

from tests.servers import ON_POSTGRESQL, Installation

pytestmark = pytest.mark.sweep


@pytest.mark.skipif(not ON_POSTGRESQL, reason="It needs DATABASE_URL.")
def test_archives_are_equal_from_sqlite_to_postgresql_and_back(tmp_path_factory):
    with (
        Installation.empty(tmp_path_factory.mktemp("sqlite")) as laptop,
        Installation.empty(tmp_path_factory.mktemp("postgresql")) as club,
    ):
        laptop.environ["DATABASE_URL"] = ""
        with laptop.serving("--demo") as on_sqlite, club.serving() as on_postgresql:
            here, there = on_sqlite.client(laptop.token("gm")), on_postgresql.client(club.token("gm"))
            demos = here.get("/campaigns/")["results"]
            assert len(demos) == 3

            for demo in demos:
                first = exported(here, demo)
                second = exported(there, there.call("POST", "/campaigns/import/", first))
                third = exported(here, here.call("POST", "/campaigns/import/", second))
                assert first == second == third


def exported(api, campaign):
    return api.get(f"/campaigns/{campaign['id']}/export/") | {"exported_at": None}
