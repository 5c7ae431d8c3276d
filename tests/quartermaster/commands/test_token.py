import re

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Token, User


def test_it_prints_only_a_token_even_on_an_empty_data_folder(installation):
    result = installation.run("token", "robot", "--create")

    assert re.fullmatch(r"qm_[\w-]+\n", result.stdout)
    assert (result.returncode, result.stderr) == (0, "")


@pytest.mark.parametrize("options", [[], ["--create"]])
def test_an_existing_user_is_found_in_any_case(table, options):
    secret = call_command("token", "GM", *options)

    assert Token.objects.get(digest=Token.digest_of(secret)).user == table.gm


def test_a_created_user_has_no_password_and_is_no_admin(db):
    call_command("token", "robot", "--create")

    robot = User.objects.get()
    assert (robot.has_usable_password(), robot.is_admin) == (False, False)


@pytest.mark.parametrize(
    ("args", "message"), [(["nobody"], "Add --create"), (["two words", "--create"], "valid username")]
)
def test_a_bad_name_makes_nothing(db, args, message):
    with pytest.raises(CommandError, match=message):
        call_command("token", *args)

    assert not User.objects.exists()
