from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.test import Client
from django.utils import timezone

from campaign.models import Invitation, Role, User
from tests.cast import PASSWORD

NEWCOMER = {"username": "Midas", "password": PASSWORD, "again": PASSWORD}


@pytest.fixture
def link(table):
    return Invitation.objects.create(campaign=table.campaign, side=table.rivals).get_absolute_url()


def test_a_newcomer_picks_a_name_and_lands_in_the_campaign(table, client, link):
    assert table.campaign.name in client.get(link).text

    response = client.post(link, NEWCOMER)

    member = table.member(get_user(client))
    assert response.url == table.campaign.get_absolute_url()
    assert (member.role, member.side, member.user.is_admin) == (Role.PLAYER, table.rivals, False)


def test_the_page_keeps_the_side_s_name_secret(table, client, link):
    assert table.rivals.name not in client.get(link).text


def test_a_name_taken_in_another_case_is_refused(client, link):
    response = client.post(link, NEWCOMER | {"username": "Player"})

    assert response.context["form"].errors == {"username": ["Someone already has that name."]}
    assert get_user(client).is_anonymous


def test_someone_with_an_account_logs_in_and_joins_only_by_post(table, client, link):
    assert f'href="/login/?next={link}"' in client.get(link).text
    client.post("/login/", {"username": "outsider", "password": PASSWORD, "next": link}, follow=True)
    assert not table.outsider.memberships.exists()

    client.post(link)

    assert table.member(table.outsider).side == table.rivals


def test_an_expired_invitation_says_so_and_makes_no_account(client, link):
    Invitation.objects.update(expires_at=timezone.now())

    response = client.post(link, NEWCOMER)

    assert response.status_code == 404
    assert "Ask your GM for a new one" in response.text
    assert not User.objects.named("Midas").exists()


@pytest.mark.parametrize("role", Role)
def test_a_second_tap_on_join_logs_in_when_the_first_answer_was_lost(table, client, link, role):
    Invitation.objects.update(role=role)
    Client().post(link, NEWCOMER)

    response = client.post(link, NEWCOMER, follow=True)

    assert table.member(get_user(client)).role == role
    assert table.campaign.name in response.text
    assert table.campaign.entries.filter(kind="member.join").count() == 1


def test_a_second_tap_that_carries_the_new_login_and_the_old_token_is_not_refused(table, link):
    phone = Client(enforce_csrf_checks=True)
    sent = NEWCOMER | {"csrfmiddlewaretoken": str(phone.get(link).context["csrf_token"])}
    phone.post(link, sent)

    assert "You are logged in as <strong>Midas" in phone.post(link, sent, follow=True).text


def test_someone_else_who_picks_the_same_name_is_not_let_in(client, link):
    Client().post(link, NEWCOMER)

    response = client.post(link, NEWCOMER | dict.fromkeys(["password", "again"], "another long password"))

    assert response.context["form"].errors == {"username": ["Someone already has that name."]}
    assert get_user(client).is_anonymous


def test_the_join_form_is_no_way_to_log_in_later(client, link):
    Client().post(link, NEWCOMER)
    User.objects.update(created_at=timezone.now() - timedelta(hours=1))

    client.post(link, NEWCOMER)

    assert get_user(client).is_anonymous
