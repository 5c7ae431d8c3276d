import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from tests.quartermaster.backups.contents import query, refusal
from tests.servers import ON_POSTGRESQL

pytestmark = pytest.mark.sweep

on_sqlite = pytest.mark.skipif(ON_POSTGRESQL, reason="Only SQLite is copied before a migration.")
SESSIONS_MIGRATED = "SELECT count(*) FROM django_migrations WHERE app = 'sessions'"


def test_only_its_owner_can_read_a_backup_and_no_scraps_are_left(original, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    assert [*backup.parent.glob(".*"), *original.home.glob(".*")] == []


def test_an_earlier_backup_is_overwritten_only_when_asked(original, backup, tmp_path):
    earlier = tmp_path / "earlier.zip"
    shutil.copy(backup, earlier)

    assert "--overwrite" in refusal(original.run("backup", earlier))
    assert earlier.read_bytes() == backup.read_bytes()

    assert original.run("backup", earlier, "--overwrite").returncode == 0
    assert earlier.read_bytes() != backup.read_bytes()


def test_a_file_of_another_kind_is_never_overwritten(original):
    assert "not a backup" in refusal(original.run("backup", original.home / "secret-key", "--overwrite"))


def test_a_missing_folder_is_reported_in_one_line(original):
    assert "No such file or directory" in refusal(original.run("backup", "nowhere/backup.zip"))


def test_backing_up_the_wrong_data_folder_does_not_pass_for_success(empty):
    assert "The database is empty" in refusal(empty.run("backup", "backup.zip"))
    assert not (empty.folder / "backup.zip").exists()


def test_a_backup_made_under_a_stream_of_writes_holds_one_moment(empty):
    stop, made = Event(), []

    def keep_writing(gm, campaign):
        while not stop.is_set():
            made.append(gm.post(f"/campaigns/{campaign}/characters/", name=f"Clone {len(made)}"))

    with empty.serving() as server, ThreadPoolExecutor() as pool:
        gm = server.client(empty.token("gm"))
        writing = pool.submit(
            keep_writing, gm, gm.post("/campaigns/", name="Vraks", system="inquisitor")["id"]
        )
        done = empty.run("backup", "backup.zip")
        stop.set()
        writing.result()

    assert done.returncode == 0, done.stderr
    [(characters, entries)] = query(
        empty.folder / "backup.zip",
        "SELECT (SELECT count(*) FROM campaign_character), count(*)"
        " FROM campaign_entry WHERE kind = 'character.create'",
    )
    assert 0 < characters == entries < len(made)


def test_a_backup_from_before_a_migration_is_made_as_it_is_and_migrated_when_restored(empty):
    empty.token("gm")
    empty.run("migrate", "sessions", "zero")

    empty.run("backup", "old.zip")
    empty.run("restore", "old.zip", "--replace")
    empty.run("backup", "new.zip")

    assert query(empty.folder / "old.zip", SESSIONS_MIGRATED) == [(0,)]
    assert query(empty.folder / "new.zip", SESSIONS_MIGRATED) == [(1,)]
    assert query(empty.folder / "new.zip", "SELECT username FROM campaign_user") == [("gm",)]


@on_sqlite
@pytest.mark.parametrize("command", ["serve", "token", "migrate"])
def test_whatever_migrates_the_database_copies_it_first(empty, command):
    empty.token("gm")
    assert not (empty.home / "backups").exists()
    empty.run("migrate", "sessions", "zero")
    shutil.rmtree(empty.home / "backups")

    if command == "serve":
        with empty.serving():
            pass
    else:
        empty.run(*{"token": ["token", "gm"], "migrate": ["migrate"]}[command])

    [copy] = (empty.home / "backups").iterdir()
    assert query(copy, SESSIONS_MIGRATED) == [(0,)]
    assert query(copy, "SELECT username FROM campaign_user") == [("gm",)]


@on_sqlite
def test_five_copies_are_kept_and_no_two_of_one_schema(empty):
    empty.token("gm")
    folder = empty.home / "backups"
    folder.mkdir()
    old = [folder / f"200{year}-before-migrating-{year}.zip" for year in range(6)]
    others = [folder / "1999-before-restoring.zip", folder / "mine.zip"]
    for each in old + others:
        each.touch()

    for target in ("zero", "0001", "zero"):
        empty.run("migrate", "sessions", target)

    assert [each for each in old + others if each.exists()] == old[3:] + others
    assert len(list(folder.glob("*-before-migrating-*"))) == 5


@on_sqlite
def test_nothing_is_migrated_if_the_copy_cannot_be_made(empty):
    empty.token("gm")
    (empty.home / "backups").write_text("in the way")

    assert "Cannot back up" in refusal(empty.run("migrate", "sessions", "zero"))
    assert "[X]" in empty.run("showmigrations", "sessions").stdout
