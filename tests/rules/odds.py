"""True odds, found by running the real rule over every possible roll."""

from collections import Counter
from fractions import Fraction
from itertools import product

from rules.combat.play import Play
from rules.dice import Dice, DiceNeeded
from tests.rules.fights import GM


class Moment:
    """An action that is about to be taken, or else the prompt for it answered, after any dice so far."""

    def __init__(self, fight, actor, action, /, *dice, runner=GM, **inputs):
        self.scene, self.actor, self.dice, self.runner, self.inputs = fight.scene, actor, dice, runner, inputs
        self.action = fight.scene.system.fighting.actions[action]
        self.carried = next((each.carried for each in fight.prompts if each.action == action), None)

    @property
    def shown(self):
        return self.run()[0].chances

    def run(self, *faces):
        """The play as far as it gets, and the roll that it needs next."""
        play = Play(self.scene, self.actor, Dice((*self.dice, *faces)), self.runner, self.carried)
        try:
            self.action.run(play, self.inputs)
        except DiceNeeded as waiting:
            return play, waiting.need
        return play, None

    def true_odds(self, events, *, settled=lambda need: False):
        """For each label, how often its event is true of the finished play. A `settled` roll is all 2s."""
        odds = Counter()
        for chance, play in self._endings((), Fraction(1), settled):
            for label, happened in events.items():
                odds[label] += chance * bool(happened(play))
        return dict(odds)

    def _endings(self, faces, chance, settled):
        play, need = self.run(*faces)
        if not need:
            yield chance, play
            return
        rolls = list(product([2] if settled(need) else range(1, need.sides + 1), repeat=need.count))
        for roll in rolls:
            yield from self._endings((*faces, *roll), chance / len(rolls), settled)


def result(key, value=True):
    return lambda play: play.result.get(key) == value


def suffers(who, track):
    return lambda play: play.scene.sheets[who].taken(track)
