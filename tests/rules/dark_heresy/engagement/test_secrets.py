import pytest

from rules.combat.actions import Timing
from rules.combat.play import Play
from rules.dark_heresy.core.pairs import engage
from tests.rules.dark_heresy.engagement.melee import RIFLE, SWORD
from tests.rules.dark_heresy.timing.cast import skirmish
from tests.rules.fights import player_of
from tests.rules.previews import buttons, preview

PLAYER = player_of("party")


def screen(fight):
    """Kael's buttons, and for each action why it is refused and what its form starts with."""
    play = Play(fight.scene, "Kael", runner=PLAYER)
    actions = (each for each in fight.scene.system.fighting.actions.values() if each.timing != Timing.PROMPT)
    menu = {each.name: (each.why_not(play), each.prefill(play)) for each in actions}
    return buttons(fight, "Kael", PLAYER), menu


@pytest.mark.parametrize("reach", [False, True])
def test_a_player_s_screen_does_not_change_when_someone_hidden_engages_them(reach):
    fight = skirmish(RIFLE, SWORD, hidden=True)
    before = screen(fight)

    fight.run(lambda play: engage(play, fight["Vex"], fight["Kael"], reach=reach))

    assert screen(fight) == before
    assert "Disengage" in buttons(fight, "Kael")


@pytest.mark.parametrize("weapon", ["rifle", "sword"])
def test_someone_hidden_in_the_melee_changes_no_modifier(weapon):
    fight = skirmish(RIFLE, SWORD, hidden=True)
    for other in ("Kael", "Grull"):
        fight.run(lambda play, other=other: engage(play, fight["Vex"], fight[other]))

    play, _ = preview(fight, "Kael", "attack", PLAYER, weapon=weapon, target="Grull")

    assert play.working.endswith("30 + 10 standard = 40")
