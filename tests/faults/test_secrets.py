"""A server whose tables have gone from under it: what it tells its visitors, and what it logs."""

import os
from urllib.parse import urlsplit

import pytest

from tests.servers import ON_POSTGRESQL, Browser, Installation

PASSWORD, MISTYPED = "planted-password", "planted-in-the-name-box"
BREAK_TABLES = """
from django.db import connection
for table in ("campaign_invitation", "campaign_token", "campaign_user"):
    connection.cursor().execute(f"ALTER TABLE {table} RENAME TO lost_{table}")
"""


def with_a_password(url):
    """A throwaway cluster asks for none, and ignores one that it is given."""
    parts = urlsplit(url)
    if not ON_POSTGRESQL or parts.password or "PGPASSWORD" in os.environ:
        return url
    return url.replace("@", ":planted-database-password@", 1)


@pytest.mark.sweep
def test_crashes_are_logged_with_their_cause_and_neither_log_nor_page_holds_a_secret(tmp_path):
    with Installation.prepared(tmp_path) as installation:
        url = with_a_password(installation.environ["DATABASE_URL"])
        with installation.serving(DATABASE_URL=url, QUARTERMASTER_LOG_LEVEL="debug") as server:
            admin, stranger = Browser(), Browser()
            admin.post(
                server,
                "/setup/",
                code=server.setup_code,
                username="Morgan",
                password=PASSWORD,
                again=PASSWORD,
            )
            stranger.post(server, "/login/", username=MISTYPED, password=PASSWORD)
            gm = server.client(installation.token("Morgan"))
            campaign = gm.post("/campaigns/", name="Vraks", system="inquisitor")["id"]
            code = gm.post(f"/campaigns/{campaign}/invitations/", role="player")["code"]
            reset = urlsplit(gm.post("/reset-link/", user="Morgan")["url"]).path
            installation.run("shell", "--command", BREAK_TABLES).check_returncode()

            bearer = {"Authorization": f"Bearer {gm.token}"}
            crashes = [
                admin.get(server, "/account/"),
                stranger.get(server, f"/setup/?code={server.setup_code}"),
                stranger.get(server, reset),
                stranger.post(server, f"/join/{code}/", username="Robin", password=PASSWORD),
                stranger.post(server, f"/login/?next=/join/{code}/", username="Morgan", password=PASSWORD),
                server.send("POST", f"/api/v1/invitations/{code}/accept/", None, bearer),
                server.get(f"/api/v1/me/{gm.token}", bearer),
            ]

    secrets = [PASSWORD, MISTYPED, gm.token, code, server.setup_code, reset.split("/")[-2]]
    secrets += [admin.cookies["sessionid"].value, (installation.home / "secret-key").read_text()]
    secrets += filter(None, [urlsplit(url).password])
    told = server.log + "".join(each.body.decode() for each in crashes)
    assert [each.status for each in crashes] == [500] * 6 + [404]
    assert [secret for secret in secrets if secret in told] == []
    assert "Internal Server Error: /account/\nTraceback" in server.log
    assert "campaign_invitation" in server.log
    assert all("default-src 'self'" in each.headers["Content-Security-Policy"] for each in crashes)
