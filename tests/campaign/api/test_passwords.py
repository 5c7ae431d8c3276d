from urllib.parse import urlsplit

from django.test import Client

from tests.campaign.api.client import Api
from tests.cast import PASSWORD, reloaded

NEW = "seven pale lanterns"


def test_changing_a_password_takes_the_old_one_and_a_good_new_one(table):
    api = Api(table.player)

    assert list(api.post("me/password/", 400, old_password="guess", new_password=NEW)["errors"]) == [
        "old_password"
    ]
    assert list(api.post("me/password/", 400, old_password=PASSWORD, new_password="abc")["errors"]) == [
        "new_password"
    ]
    api.post("me/password/", old_password=PASSWORD, new_password=NEW)

    assert reloaded(table.player).check_password(NEW)


def test_a_gm_s_reset_link_opens_the_page_to_choose_a_new_one(table):
    link = Api(table.gm).post("reset-link/", user="Player")

    assert b'name="new_password1"' in Client().get(urlsplit(link["url"]).path, follow=True).content


def test_a_made_up_name_is_refused_like_a_stranger_s(table):
    api = Api(table.gm)

    assert api.post("reset-link/", 403, user="nobody") == api.post("reset-link/", 403, user="outsider")
