"""What is done with no game open, when the next one starts."""

import pytest

from tests.combat.skirmish import Skirmish


def start_by_hand(fight):
    return fight.gm.create(f"{fight.campaign}games/")


@pytest.fixture(params=["before the first game", "between games"])
def psyker(request, fight):
    fight.enlist("Kael", stats={"wp": 50, "psy_rating": 3, "fate": 3})
    fight.enlist("Mira")
    if request.param == "between games":
        start_by_hand(fight)
        fight.close_game()
    return fight


@pytest.mark.parametrize("game_first", [False, True])
def test_a_sustained_power_is_still_up_in_the_fight(psyker, game_first):
    link = psyker.gm.create(f"{psyker.sheet('Kael')}talents/", power="telepathic-link")["id"]
    psyker.act(psyker.player, "Kael", "cast", power=link, target=psyker.ids["Mira"], dice=[10])
    if game_first:
        start_by_hand(psyker)

    started = psyker.start(Kael=15)

    assert "Sustaining Telepathic Link" in str(psyker.combatant("Kael")["readouts"])
    psyker.undo(started)
    psyker.act(psyker.player, "Kael", "release_power")


def test_the_log_says_that_spent_fate_comes_back(psyker):
    psyker.gm.post(f"{psyker.sheet('Kael')}damage/", track="fate", amount=2)

    psyker.start(Kael=15, Vex=10)

    news = f"Kael gets 2 spent Fate back for {psyker.games()[0]['name']}."
    assert news in psyker.log(psyker.player)[0]["working"]
    assert "Fate" not in str(psyker.log(psyker.rival))


def test_glory_starts_afresh_in_each_game(db):
    fight = Skirmish("wrath_glory")
    fight.start(Kael=15)
    fight.gm.post(f"{fight.url}pool/", pool="glory", amount=3)
    fight.gm.post(f"{fight.url}end/")
    fight.close_game()

    fight.url = fight.prepare("Next week")
    fight.start(Kael=15)

    assert fight.seen()["pools"][0]["value"] == 0
