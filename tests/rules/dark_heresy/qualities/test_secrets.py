"""Whatever the Ork is or has learnt, the party is never told its name."""

import pytest

from rules.qualities.quality import Takes
from tests.rules.builders import DARK_HERESY
from tests.rules.dark_heresy.attacks.duel import Duel, blade
from tests.rules.dark_heresy.qualities.targets import loaded, ork, turn_of
from tests.rules.fights import GM, heard, player_of
from tests.rules.odds import Moment

GIFTS = [each for each in DARK_HERESY.lexicon.qualities.values() if each.sort.personal]
BRACKETS = {Takes.RATING: " (2)", Takes.KIND: " (orks)"}
PLAYER = player_of("party")


def told_by(fight, actor, action, face, **inputs):
    """All that the party's player sees of an action in which every die shows that face, or its highest."""
    runner, dice, told = PLAYER if actor == "Kael" else GM, [], []
    while True:
        play, need = Moment(fight, actor, action, *dice, runner=runner, **inputs).run()
        told += [play.working, *play.chances, *play.considerations] if runner == PLAYER else []
        if not need:
            break
        told += [need.label] if runner == PLAYER else []
        dice += [min(face, need.sides)] * need.count
    if (actor, action) in fight.waiting():
        fight.answer(action, *dice, runner=runner, **inputs)
    else:
        fight.act(actor, action, *dice, runner=runner, **inputs)
    return [*told, *heard([*play.lines, *play.summaries], "party"), *(each.text for each in play.asks)]


@pytest.mark.parametrize("gift", GIFTS, ids=lambda each: each.key)
def test_a_defenders_gift_is_not_named_to_a_rival(gift):
    weapon = loaded(blade("concussive_1", "daemonbane", "corrosive"), "bleeder")
    target = ork(blade(name="guard"), has=[gift.name + BRACKETS.get(gift.takes, "")], wounds=2, parry=0)
    fight = Duel(weapon, ork=target).engaged("Mira", "Ork")

    told = told_by(fight, "Kael", "attack", 1, target="Ork", mode="burst")
    told += told_by(fight, "Ork", "evade", 30, how="guard")
    told += told_by(fight, "Kael", "roll_damage", 7)
    turn_of(fight, "Mira")
    told += heard(fight.next_turn().lines, "party")
    while fight.prompts:
        told += told_by(fight, *fight.waiting()[0], 60)

    assert any("Ork, " in each for each in told)
    assert not [each for each in told if gift.name in each]
