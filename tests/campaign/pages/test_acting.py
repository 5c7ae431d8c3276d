"""Dice, overrides and repeats, as every page gets them."""

import pytest

from tests.cast import Table, reloaded
from tests.scenes import log_of, play
from tests.visitor import Visitor, nothing_changes


@pytest.fixture
def pistol(table):
    """The player's, with a 25% fault test waiting."""
    pistol = table.item(table.character(players=[table.player]), catalogue="plasma-pistol")
    play(table, pistol)
    return pistol


@pytest.fixture
def pool(db):
    """The dice dialog for a skilled repair in Wrath & Glory: 4 dice against DN 3."""
    table = Table.lay("wrath_glory")
    adept = table.character(maintenance_skill="skilled", stats={"intellect": 3, "tech": 1})
    table.item(adept, catalogue="toolkit")
    auspex = table.item(adept, catalogue="auspex", state="faulty")
    return Visitor(table.gm).press("repair", auspex, by=adept.id)


def test_a_roll_that_is_needed_is_asked_for_and_nothing_is_saved_meanwhile(table, pistol):
    with nothing_changes():
        asked = Visitor(table.player).press("fault-test", pistol)

    assert asked.status == 422
    assert "(1d100)" in asked.text


@pytest.mark.parametrize(("typed", "face", "state"), [("07", 7, "faulty"), ("00", 100, "working")])
def test_a_d100_is_typed_as_it_is_read(table, pistol, typed, face, state):
    Visitor(table.player).press("fault-test", pistol).save(call=typed)

    [roll] = log_of(table)[0].dice
    assert (roll.faces, roll.typed, reloaded(pistol).state) == ([face], True, state)


@pytest.mark.parametrize("typed", ["101", "0", "-5", "9" * 5000, "seven", "\0", "7 8"], ids=lambda t: t[:8])
def test_a_roll_that_cannot_exist_keeps_the_form(table, pistol, typed):
    with nothing_changes():
        answer = Visitor(table.player).press("fault-test", pistol, call=typed)

    assert (answer.status, answer.values["call"]) == (400, [typed])
    assert "d100" in answer.text


def test_a_player_cannot_undo_what_the_app_rolled(table, pistol):
    toast = Visitor(table.player).press("fault-test", pistol).save(roll="app")

    [roll] = log_of(table)[0].dice
    assert not roll.typed
    assert "Undo" not in toast.text


@pytest.mark.parametrize(
    "typed", [{"call": "1642"}, {"call": "1 6 4 2"}, {"icons": "3", "sixes": "1", "wrath_die": "1"}]
)
def test_a_pool_is_typed_as_faces_or_counted(pool, typed):
    assert "rolled 3 Icons, Wrath die 1: fixed" in pool.save(typed).text


def test_a_count_that_cannot_exist_stays_in_its_own_boxes_to_be_corrected(pool):
    with nothing_changes():
        refused = pool.submit(icons="9", sixes="1", wrath_die="2")

    assert "4d6 cannot show 9 Icons" in refused.text
    kept = [refused.values[name] for name in ("call", "icons", "sixes", "wrath_die")]
    assert kept == [[""], ["9"], ["1"], ["2"]]
    assert "rolled 2 Icons, Wrath die 2: still faulty" in refused.save(icons="2").text


def test_only_a_gm_is_offered_an_override_or_can_use_one(table):
    kael = table.character(players=[table.player])
    gun = table.item(kael, "Stubber", kind="weapon", charges=6)

    with nothing_changes():
        for_player = Visitor(table.player).press("spend", gun, amount=7)
        assert for_player.submit(override="1").status == 403
        for_gm = Visitor(table.gm).press("spend", gun, amount=7)
    assert "Do it anyway" not in for_player.text
    assert "Do it anyway" in for_gm.text
    for_gm.save(override="1")

    assert reloaded(gun).charges_left == 0


def test_an_override_holds_while_the_dice_are_asked_for(table):
    kael = table.character(stats={"sg": 60})
    auspex = table.item(kael, catalogue="auspex", state="faulty")
    no_toolkit = Visitor(table.gm).press("repair", auspex, by=kael.id)

    no_toolkit.submit(override="1").save(call="55")

    assert reloaded(auspex).state == "working"


def test_a_form_sent_twice_counts_once_and_a_new_one_counts_again(table):
    kael, gm = table.character(), Visitor(table.gm)
    form = gm.open("adjust", kael, "experience")

    assert "already done" not in form.save(amount=5).text
    assert "experience +5, now 5. That was already done" in form.save(amount=5).text
    gm.open("adjust", kael, "experience").save(amount=5)

    assert reloaded(kael).experience == 10


@pytest.mark.parametrize(("button", "said"), [("discard", "is discarded"), ("give", "Knife")])
@pytest.mark.parametrize("who", ["gm", "player"])
def test_a_repeat_that_its_first_sending_made_impossible_is_no_alarm(table, who, button, said):
    knife = table.item(table.character(players=[table.player]), "Knife")
    visitor, sent = Visitor(getattr(table, who)), {"key": "one", "to": table.character("Quill").id}
    visitor.press(button, knife, **sent)

    with nothing_changes():
        again = visitor.press(button, knife, **sent)

    assert again.status == 200
    assert said in again.text
    assert "already done" in again.text


def test_a_repeat_does_not_name_someone_who_has_since_been_hidden(table):
    kael, player = table.character(players=[table.player]), Visitor(table.player)
    player.press("adjust", kael, "experience", key="one", amount=5)
    Visitor(table.gm).press("hide", kael)

    again = player.press("adjust", kael, "experience", key="one", amount=5)

    assert "already done" in again.text
    assert "Kael" not in again.html


def test_a_repeat_leads_where_the_first_did(table):
    kael, gm = table.character(), Visitor(table.gm)

    answers = [gm.press("delete-character", kael, key="one") for _ in range(2)]

    assert [each.response["HX-Redirect"] for each in answers] == [table.campaign.get_absolute_url()] * 2


def test_a_dialog_whose_stack_has_grown_is_refused_once_and_keeps_what_was_chosen(table):
    cells = table.item(table.character(), "Cell", kind="consumable", quantity=3)
    quill, gm = table.character("Quill"), Visitor(table.gm)
    form = gm.open("give", cells)
    gm.open("count", cells).save(amount=5)

    with nothing_changes():
        refused = form.submit(to=quill.id)

    assert "nothing was done. It is now Kael’s Cell ×8." in refused.text
    refused.save()
    assert quill.items.get().quantity == 8


def test_a_token_or_a_bot_that_is_asked_for_twice_is_made_once(table):
    gm = Visitor(table.gm)

    for _ in range(2):
        gm.press("create-token", key="one", name="Script")
        answer = gm.press("create-bot", table.campaign, key="one", name="Herald")

    assert (table.gm.tokens.count(), table.member(table.gm).bots.count()) == (1, 1)
    assert "already made" in answer.text
