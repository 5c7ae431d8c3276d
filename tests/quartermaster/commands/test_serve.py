import gzip
import re
import socket
from urllib.parse import urlsplit

import pytest

from quartermaster import host
from tests.servers import ON_POSTGRESQL, Installation

pytestmark = pytest.mark.sweep

GZIP = {"Accept-Encoding": "gzip"}


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Installation.empty(tmp_path_factory.mktemp("serve")) as installation:
        yield installation


@pytest.fixture(scope="module")
def server(shared):
    with shared.serving("--demo", QUARTERMASTER_LOG_LEVEL="info") as server:
        yield server


def complaint(result):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    return line


def test_the_printed_link_opens_set_up_with_the_code_filled_in(server):
    link = urlsplit(server.setup_link)

    page = server.get(f"{link.path}?{link.query}")

    assert server.url.startswith("http://127.0.0.1:")
    assert f'value="{link.query.removeprefix("code=")}"' in page.body.decode()


def test_static_files_are_hashed_compressed_and_cached_for_good(server):
    stylesheet = re.search(r'href="(/static/\w+\.[0-9a-f]{12}\.css)"', server.get("/setup/").body.decode())[1]

    response = server.get(stylesheet, GZIP)

    assert b".panel" in gzip.decompress(response.body)
    assert "immutable" in response.headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/setup/", "/static/icons.svg", "/no-such-page/"])
def test_every_kind_of_answer_has_the_content_security_policy(server, path):
    assert "default-src 'self'" in server.get(path).headers["Content-Security-Policy"]


def test_a_stranger_s_domain_pointed_at_this_machine_is_refused(server):
    assert server.get("/healthz", {"Host": "localhost"}).status == 200
    assert server.get("/healthz", {"Host": "rebound.example"}).status == 400


def test_the_log_has_requests_but_not_their_secrets(server):
    for path in ("/join/SECRET/", "/reset/abc/SECRET/", "/setup/?code=SECRET", "/login/?next=%2FSECRET"):
        server.get(path)

    assert "GET /join/***" in server.log
    assert "SECRET" not in server.log


def test_a_second_start_repeats_no_work_and_ends_quietly_on_ctrl_c(shared, server):
    manifest = shared.home / "static" / "staticfiles.json"
    collected = manifest.stat().st_mtime_ns

    with shared.serving("--demo") as again:
        assert again.get("/healthz").status == 200
        assert (again.stop(), again.log) == (0, "")

    count = "print(Campaign.objects.count())"
    assert shared.run("shell", "--verbosity=0", "--command", count).stdout == "3\n"
    assert manifest.stat().st_mtime_ns == collected
    assert urlsplit(again.setup_link).query == urlsplit(server.setup_link).query


@pytest.mark.skipif(not host.for_phones(host.addresses()), reason="This machine is on no network.")
def test_lan_prints_an_address_for_phones_and_answers_to_it(shared):
    with shared.serving("--lan") as server:
        address = re.search(r"Phones on this network can open http://(\S+?)/", server.banner)[1]

        assert server.get("/healthz", {"Host": address}).status == 200
        assert not address.startswith("127.")


def test_behind_a_proxy_everything_but_the_health_check_needs_https(shared):
    with shared.serving(QUARTERMASTER_URL="https://club.example") as server:
        page = server.get("/setup/", {"Host": "club.example", "X-Forwarded-Proto": "https"})

        assert server.setup_link.startswith("https://club.example/setup/")
        assert server.get("/setup/").headers["Location"] == "https://club.example/setup/"
        assert server.get("/healthz").status == 200
        assert "Secure" in page.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in page.headers


def test_set_up_for_https_it_passes_the_deployment_checks(installation):
    result = installation.run(
        "check", "--deploy", "--fail-level=WARNING", QUARTERMASTER_URL="https://club.example"
    )

    assert result.returncode == 0, result.stderr


@pytest.mark.skipif(not ON_POSTGRESQL, reason="Several workers need PostgreSQL.")
def test_several_workers_share_one_port(shared):
    with shared.serving("--workers", "2") as server:
        assert server.get("/healthz").status == 200
        assert server.stop() == 0


def test_several_workers_on_sqlite_get_one_line(installation):
    assert "need PostgreSQL" in complaint(installation.run("serve", "--workers", "2", DATABASE_URL=""))


def test_a_taken_port_gets_one_line(installation):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]

        assert f"Cannot listen on 127.0.0.1:{port}" in complaint(installation.run("serve", f"--port={port}"))


def test_an_unwritable_data_folder_gets_one_line(installation, tmp_path):
    (tmp_path / "file").touch()

    result = installation.run("serve", QUARTERMASTER_HOME=str(tmp_path / "file" / "data"))

    assert "Cannot write to the data folder" in complaint(result)


def test_an_unreachable_database_gets_one_line_without_its_password(installation):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgres://gm:SECRET@127.0.0.1:{deaf.getsockname()[1]}/club"

        line = complaint(installation.run("serve", "--port=0", DATABASE_URL=url))

    assert "Cannot open the database" in line
    assert "SECRET" not in line


@pytest.mark.parametrize(("name", "value"), [("QUARTERMASTER_URL", "club.example"), ("DATABASE_URL", "club")])
def test_a_malformed_variable_gets_one_line(installation, name, value):
    assert f"{name} must look like" in complaint(installation.run("serve", "--port=0", **{name: value}))


@pytest.mark.parametrize("password", ["lantern/pale", "lantern#pale", "[lantern"])
def test_a_password_that_needs_escaping_gets_one_line_without_it(installation, password):
    refused = installation.run("serve", DATABASE_URL=f"postgres://club:{password}@127.0.0.1:1/club")

    [line] = refused.stderr.splitlines()
    assert "percent-encoded" in line
    assert "lantern" not in line
