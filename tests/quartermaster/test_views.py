import gzip

import pytest
from django.contrib.auth.decorators import login_not_required
from django.db import OperationalError, connection
from django.test import Client
from django.urls import path

from quartermaster import urls


@login_not_required
def broken(request):
    raise RuntimeError("an inner secret")


urlpatterns = [path("broken/", broken), path("api/broken/", broken), *urls.urlpatterns]
handler500 = urls.handler500


def test_the_health_check_needs_no_login(client, db):
    assert client.get("/healthz").content == b"ok"


def test_the_health_check_fails_with_the_database(client, db):
    def gone(*query):
        raise OperationalError

    with connection.execute_wrapper(gone):
        assert client.get("/healthz").status_code == 503


@pytest.mark.parametrize("url", ["/setup/", "/nowhere/"])
def test_pages_are_compressed_and_under_a_strict_policy(client, db, url):
    response = client.get(url, headers={"Accept-Encoding": "gzip"})

    assert b"Quartermaster" in gzip.decompress(response.content)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]


def test_a_wrong_address_gets_a_page_or_json(client, db):
    assert "There is no such page" in client.get("/nowhere/").text
    assert client.get("/api/nowhere/").json()["code"] == "not_found"


def test_an_unknown_host_gets_a_page_or_json(db):
    client = Client(headers={"Host": "rebound.example"})

    assert "QUARTERMASTER_URL" in client.get("/login/").text
    assert client.get("/api/v1/").json()["code"] == "bad_request"


def test_a_form_without_its_csrf_token_says_what_to_do(db):
    response = Client(enforce_csrf_checks=True).post("/login/")

    assert response.status_code == 403
    assert "reload the page" in response.text


def test_a_crash_gets_a_page_or_json_without_its_details(db, settings):
    settings.ROOT_URLCONF = __name__
    client = Client(raise_request_exception=False)

    page, answer = client.get("/broken/"), client.get("/api/broken/")

    assert (page.status_code, answer.json()["code"]) == (500, "server_error")
    assert "Something broke" in page.text
    assert "inner secret" not in page.text + answer.text
