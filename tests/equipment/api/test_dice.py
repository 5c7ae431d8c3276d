import pytest
from asgiref.sync import async_to_sync
from django.test.client import FakePayload

from tests.campaign.api.client import ROOT, Api, each


@pytest.fixture
def gm(table):
    return Api(table.gm)


@pytest.fixture
def game(table, gm):
    """In maintenance, with two fault tests waiting."""
    kael = table.character()
    used = [table.item(kael, name, fault_chance=10).id for name in ("Bolter", "Flamer")]
    path = f"games/{table.game().id}/"
    gm.post(f"campaigns/{table.campaign.id}/tick-used/", used=used)
    gm.post(f"{path}end/")
    return path


def test_faces_are_read_as_printed_in_the_order_of_the_pending_tests(gm, game):
    _, second = gm.get(game)["pending_fault_tests"]

    entry = gm.post(f"{game}fault-tests/", dice=["00", "07"])

    assert [(roll["sides"], roll["faces"], roll["typed"]) for roll in entry["dice"]] == [
        (100, [100], True),
        (100, [7], True),
    ]
    assert entry["result"] == {"faulty": [second]}


def test_the_server_rolls_when_no_dice_are_given(gm, game):
    first, second = gm.get(game)["pending_fault_tests"]

    assert each("typed", gm.post(f"items/{first}/fault-test/")["dice"]) == [False]
    assert gm.get(game)["pending_fault_tests"] == [second]


@pytest.mark.parametrize(("dice", "next_item"), [([], "Bolter"), ([5], "Flamer")])
def test_a_short_list_asks_for_the_next_roll_and_changes_nothing(gm, game, dice, next_item):
    refusal = gm.post(f"{game}fault-tests/", 422, dice=dice)

    assert refusal["code"] == "dice_needed"
    assert refusal["needs"] == {"count": 1, "sides": 100, "label": f"Fault test for {next_item}"}
    assert len(gm.get(game)["pending_fault_tests"]) == 2


def test_the_server_finishes_a_short_list_when_asked(gm, game):
    assert each("typed", gm.post(f"{game}fault-tests/", dice=[5], roll_rest=True)["dice"]) == [True, False]


@pytest.mark.parametrize(
    "dice", [[5, 101], [5, 0], [5, True], [5, 5.0], [5, None], [5, [5]], [5, 5, 5], "55", [5] * 2_001]
)
def test_spare_or_impossible_faces_are_a_400(gm, game, dice):
    refusal = gm.post(f"{game}fault-tests/", 400, dice=dice)

    assert refusal["detail"] == f"dice: {refusal['errors']['dice'][0]}"
    assert len(gm.get(game)["pending_fault_tests"]) == 2


def test_a_misspelt_dice_field_does_not_let_the_server_roll(gm, game):
    assert list(gm.post(f"{game}fault-tests/", 400, die=[5, 5])["errors"]) == ["die"]


def test_dice_sent_in_chunks_are_not_lost(table, async_client, game):
    async_client.force_login(table.gm)
    chunked = [(b"host", b"testserver"), (b"content-type", b"application/json")]
    chunked.append((b"transfer-encoding", b"chunked"))

    response = async_to_sync(async_client.request)(
        method="POST",
        path=f"{ROOT}{game}fault-tests/",
        headers=chunked,
        _body_file=FakePayload('{"dice": [5, 6]}'),
    )

    assert each("faces", response.json()["dice"]) == [[5], [6]]
