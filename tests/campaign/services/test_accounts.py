from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from threading import Barrier

import pytest
from django.db import connection
from django.http import Http404

from campaign.errors import Conflict
from campaign.models import Campaign, Member, Role, User
from campaign.services.accounts import create_account, may_reset, set_up, setup_code, sign_up
from rules.errors import Invalid
from tests.cast import PASSWORD


def campaign(**values):
    return Campaign.objects.create(name="Another", system="inquisitor", **values)


def test_the_set_up_code_follows_the_secret_key(settings):
    before = setup_code()
    settings.SECRET_KEY = "another"

    assert setup_code() != before


def test_only_one_of_those_racing_to_set_up_wins(transactional_db):
    names = [f"gm{number}" for number in range(8)]
    start = Barrier(len(names), timeout=60)

    def claim(name):
        with closing(connection), suppress(Conflict):
            connection.ensure_connection()
            start.wait()
            set_up(setup_code(), name, PASSWORD)

    with ThreadPoolExecutor(len(names)) as pool:
        list(pool.map(claim, names))

    assert User.objects.get().is_admin


def test_the_admin_becomes_gm_of_the_demos_that_nobody_runs(table):
    Campaign.objects.update(is_demo=True)
    unclaimed, _ordinary = campaign(is_demo=True), campaign()
    create_account("latecomer")

    admin = set_up(setup_code(), "admin", PASSWORD)

    assert list(admin.memberships.values_list("campaign", "role")) == [(unclaimed.id, Role.GM)]


def test_a_first_account_made_for_the_api_gets_the_demos_too(db):
    demo = campaign(is_demo=True)

    assert create_account("robot").memberships.get().campaign == demo


@pytest.mark.parametrize("name", ["Ægir", "æGIR", "", "two words", "x" * 41])
def test_a_name_is_one_word_that_nobody_has_in_any_case(db, name):
    create_account("Ægir")

    with pytest.raises(Invalid, match="username"):
        create_account(name)


def test_a_dead_invitation_leaves_no_account_behind(db):
    with pytest.raises(Http404):
        sign_up("revoked", "newcomer", PASSWORD)

    assert not User.objects.exists()


def test_an_admin_may_reset_anyone(table):
    admin = create_account("admin", is_admin=True)

    assert may_reset(admin, table.outsider)
    assert may_reset(admin, table.gm)


def test_a_gm_may_reset_their_players_but_no_stranger(table):
    assert may_reset(table.gm, table.player)
    assert not may_reset(table.gm, table.outsider)
    assert not may_reset(table.player, table.companion)


def test_a_gm_may_not_reset_an_admin_who_plays_for_them(table):
    table.player.is_admin = True

    assert not may_reset(table.gm, table.player)


def test_a_gm_may_not_reset_someone_who_is_in_a_campaign_that_they_do_not_run(table):
    elsewhere = campaign()
    for user in (table.gm, table.player):
        Member.objects.create(campaign=elsewhere, user=user)

    assert not may_reset(table.gm, table.player)
