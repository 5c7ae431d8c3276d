"""What a screen would show, before any dice are rolled."""

import pytest

from rules.combat.play import Play
from rules.dice import DiceNeeded
from tests.rules.fights import GM


def preview(fight, actor, action, /, runner=GM, **inputs):
    """The play as far as its first roll, and the roll that it needs."""
    play = Play(fight.scene, actor, runner=runner)
    with pytest.raises(DiceNeeded) as waiting:
        fight.scene.system.fighting.actions[action].run(play, inputs)
    return play, waiting.value.need


def buttons(fight, actor, runner=GM):
    """The label of each suggested button that could be pressed now, with its action and suggestion."""
    play = Play(fight.scene, actor, runner=runner)
    allowed = (each for each in fight.scene.system.fighting.actions.values() if not each.why_not(play))
    return {play.spell(offer.label): (each.name, offer) for each in allowed for offer in each.suggest(play)}


def press(fight, actor, label, *dice):
    action, suggestion = buttons(fight, actor)[label]
    return fight.act(actor, action, *dice, **suggestion.inputs)
