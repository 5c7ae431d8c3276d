"""Any action and any answer, in any order, in every game. New ones are found by their declarations."""

import json
from dataclasses import replace
from random import Random

import pytest

from rules.combat import turns
from rules.combat.actions import Timing
from rules.combat.play import Play
from rules.conditions import Condition, Until
from rules.dice import Dice
from rules.errors import Refusal
from rules.gear import Kind
from rules.sheet import NAME_OPENS
from tests.rules.builders import EVERY_GAME, character, game_name, item
from tests.rules.combat.random_inputs import random_inputs
from tests.rules.fights import GM, OVERRIDING_GM, Fight, foe, heard, on_side, player_of

FIGHTS, STEPS = 12, 120
# In the name of someone hidden, and in the names of the enemies' gear.
HIDDEN, ENEMY_GEAR = "xhiddenx", "xenemygearx"
FIGURES = ("traits", "charges", "ammunition", "fault_chance", "power_lasts")


class RandomFight(Fight):
    def __init__(self, system, seed):
        self.random, self.system, self.played = Random(seed), system, set()
        self.catalogue = system.data("catalogue")
        super().__init__(
            system,
            *(on_side("party", self.armed(name)) for name in ("Kael", "Mira")),
            *(foe(self.armed(name, ENEMY_GEAR)) for name in ("Vex", "Grull")),
            replace(foe(self.armed("Lurker", ENEMY_GEAR), hidden=True), name=HIDDEN),
        )

    def armed(self, name, marker=""):
        slugs = []
        for kind, count in ((Kind.WEAPON, 3), (Kind.ARMOUR, 1), (Kind.FORCE_FIELD, 1), (Kind.CONSUMABLE, 2)):
            offered = [slug for slug, entry in self.catalogue.items() if entry.get("kind") == kind]
            slugs += self.random.sample(offered, min(count, len(offered)))
        stat = self.random.choice(list(self.system.testable.options))
        hexed = (Condition("hexed", until=Until.TEST_PASSED, test_stat=stat),) * (name == "Mira")
        gear = (self.gear(name, slug, marker) for slug in slugs)
        return character(self.system, *gear, name=name, conditions=hexed)

    def gear(self, owner, slug, marker):
        entry = self.catalogue[slug]
        figures = {key: entry[key] for key in FIGURES if key in entry}
        profile = self.system.profile.merge({}, entry.get("profile", {}))
        equipped = entry["kind"] != Kind.CONSUMABLE and self.random.random() < 0.7
        made = item(f"{owner}/{slug}", Kind(entry["kind"]), profile=profile, equipped=equipped, **figures)
        return replace(made, name=entry["name"] + marker)

    def begin(self):
        self.scene = replace(self.scene, order=tuple(self.scene.sheets))
        self.attempt(turns.start)

    def step(self):
        chance = self.random.random()
        if self.prompts and chance < 0.9:
            prompt = self.prompts.pop(self.random.randrange(len(self.prompts)))
            self.take(self.system.fighting.actions[prompt.action], prompt.character, prompt.carried)
        elif self.scene.running and chance < 0.15:
            self.attempt(turns.next_turn)
        else:
            anyone = self.random.choice(list(self.scene.sheets))
            actor = self.scene.active if self.scene.running and chance < 0.85 else anyone
            self.take_any(actor)

    def take_any(self, actor):
        """Mostly what the rules allow, with the suggested actions the likeliest."""
        play = Play(self.scene, actor)
        actions = [each for each in self.system.fighting.actions.values() if each.timing != Timing.PROMPT]
        if self.random.random() < 0.1:
            self.take(self.random.choice(actions), actor, runner=OVERRIDING_GM)
            return
        allowed = [each for each in actions if not each.why_not(play)]
        suggested = [each for each in allowed for _ in each.suggest(play)]
        self.take(self.random.choice(allowed + suggested * 3), actor)

    def take(self, action, actor, carried=None, runner=None):
        runner = runner or (player_of("party") if self[actor].players_side and not action.gm_only else GM)
        given = random_inputs(self.random, action, lambda: Play(self.scene, actor, None, runner, carried))
        if self.attempt(lambda play: action.run(play, given), actor, runner, carried):
            self.played.add(action.name)

    def attempt(self, rule, actor=None, runner=GM, carried=None):
        play = Play(self.scene, actor, Dice(source=self.random), runner, carried)
        try:
            rule(play)
        except Refusal as refusal:
            assert_fit_to_read([refusal.detail], by_a_player=not runner.is_gm)
            return False
        self.scene = play.scene
        self.prompts += play.asks
        assert_it_makes_sense(play)
        return True


def assert_fit_to_read(texts, *, by_a_player):
    unfit = (NAME_OPENS, HIDDEN, ENEMY_GEAR) if by_a_player else (NAME_OPENS,)
    assert [text for text in texts if any(marker in text for marker in unfit)] == []


def assert_it_makes_sense(play):
    scene = play.scene
    for sheet in scene.sheets.values():
        assert min(sheet.health.values(), default=0) >= 0
        assert all(condition.turns >= 0 for condition in sheet.conditions)
        assert all(
            each.quantity >= 0 and 0 <= (each.charges_left or 0) <= (each.charges or 0) for each in sheet.gear
        )
        list(scene.system.fighting.readouts(scene, sheet))
    assert all(0 <= pool.value <= pool.limit for pool in scene.system.fighting.pools(scene))
    stored = [
        play.result,
        *(fact.value for fact in scene.facts.values()),
        *(ask.carried for ask in play.asks),
    ]
    assert json.loads(json.dumps(stored)) == stored
    assert_fit_to_read([line.text for line in play.summaries + play.lines], by_a_player=False)
    asked = [ask.text for ask in play.asks if not ask.for_gm and scene.sheets[ask.character].players_side]
    assert_fit_to_read(heard(play.summaries, "party") + heard(play.lines, "party") + asked, by_a_player=True)


@pytest.mark.parametrize("system", EVERY_GAME, ids=game_name)
def test_nothing_crashes_goes_negative_or_gives_a_secret_away(system):
    played = set()
    for seed in range(FIGHTS):
        fight = RandomFight(system, seed)
        # One in four is played from the sheets, with no encounter.
        if seed % 4:
            fight.begin()
        for _ in range(STEPS):
            fight.step()
        played |= fight.played

    assert len(played) > len(system.fighting.actions) / 2
