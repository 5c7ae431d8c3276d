import pytest

from campaign.services.members import edit_member
from campaign.undo import undo
from equipment.services.health import deal_damage
from tests.campaign.api.client import Api, each
from tests.campaign.api.test_log import follow
from tests.campaign.test_races import race


def bot_of(table):
    bot = Api(table.gm)
    secret = bot.create(f"campaigns/{table.campaign.id}/bots/", name="Herald")["secret"]
    bot.client.credentials(HTTP_AUTHORIZATION=f"Bearer {secret}")
    return bot


def test_a_bot_signs_its_remarks_and_dies_with_its_makers_seat(table):
    bot = bot_of(table)
    assert each("role", bot.list("campaigns/")) == ["player"]
    assert bot.create(f"campaigns/{table.campaign.id}/log/", text="Hail")["user"] == "Herald (bot)"

    edit_member(table.actor(), table.member(table.player), "gm")
    edit_member(table.actor(), table.member(table.gm), "player")

    bot.get("me/", 401)


@pytest.mark.django_db(transaction=True)
def test_a_bot_that_follows_racing_writes_and_undos_gets_each_entry_once(table):
    bot, log = bot_of(table), f"campaigns/{table.campaign.id}/log/?page_size=2"
    cast = [table.character("Kael"), table.character("Vex"), table.character("Lurker", hidden=True)]
    read, finished = follow(bot, f"{log}&after="), []

    def write(character):
        try:
            for _ in range(5):
                undo(table.actor(), deal_damage(table.actor(), character, 30))
        finally:
            finished.append(character)

    def read_on():
        for last_time in iter(lambda: len(finished) == len(cast), None):
            read.extend(follow(bot, f"{log}&after={read[-1]}"))
            if last_time:
                return

    race(read_on, *(lambda character=character: write(character) for character in cast))

    assert read == follow(bot, log)[::-1]
    assert len(follow(bot, f"{log}&kind=undo")) == 10


def test_a_reveal_tells_a_bot_nothing_of_what_went_before(table):
    bot, log = bot_of(table), f"campaigns/{table.campaign.id}/log/"
    lurker = table.character("Lurker", hidden=True)
    deal_damage(table.actor(), lurker, 3)

    Api(table.gm).patch(f"characters/{lurker.id}/", hidden=False)

    assert each("summary", bot.list(f"{log}?character={lurker.id}")) == ["Lurker is revealed."]
