import pytest
from django.contrib.auth import get_user

from campaign.models import User
from campaign.services.accounts import create_account, setup_code
from tests.cast import PASSWORD

pytestmark = pytest.mark.django_db


def answers(**changes):
    return {"username": "Gregor", "password": PASSWORD, "again": PASSWORD, "code": setup_code()} | changes


def test_the_first_account_is_an_admin_and_is_logged_in(client):
    response = client.post("/setup/", answers())

    assert response.url == "/"
    assert get_user(client).is_admin


def test_the_page_says_where_the_code_is_but_not_what(client):
    page = client.get("/setup/").text

    assert "quartermaster serve" in page
    assert setup_code() not in page


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("code", ""),
        ("code", "güess"),
        ("username", "two words"),
        ("username", "nul\0"),
        ("password", "short"),
        ("password", "password1"),
        ("again", "something else"),
    ],
)
def test_a_bad_answer_is_named_and_makes_no_account(client, field, value):
    response = client.post("/setup/", answers(**{field: value}))

    assert list(response.context["form"].errors) == [field]
    assert not User.objects.exists()


def test_it_closes_once_there_is_an_admin(client):
    create_account("admin", PASSWORD, is_admin=True)

    assert client.post("/setup/", answers()).url == "/"
    assert User.objects.count() == 1


def test_login_leads_to_it_only_while_nobody_has_a_password(client):
    create_account("robot")
    assert client.get("/login/").url == "/setup/"

    create_account("player", PASSWORD)
    assert client.get("/login/").status_code == 200
    assert client.get("/setup/").status_code == 200
