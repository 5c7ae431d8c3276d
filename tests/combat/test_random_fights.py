"""Random fights through the services, which undo has to be able to take back."""

import pytest

from campaign.models import Character
from campaign.services.conditions import add_condition
from campaign.undo import undo
from combat.menus import choices
from combat.models import Combatant, Encounter, Prompt
from combat.services import actions, combatants, encounters
from combat.services.enemies import add_enemies, ready_enemies
from combat.stage import stage_around
from rules.systems import systems
from tests.campaign.random_play import RandomPlay
from tests.cast import Table
from tests.rules.combat.random_inputs import random_inputs
from tests.scenes import everything

pytestmark = [pytest.mark.django_db, pytest.mark.sweep]
STEPS = 50


@pytest.fixture(params=systems())
def table(request):
    table = Table.lay(request.param)
    encounter = Encounter.objects.get(id=encounters.create_encounter(table.actor(), {}).result["id"])
    kael = table.character(players=[table.player])
    for slug in ("plasma-pistol", "chainsword", "frag-grenade"):
        table.item(kael, catalogue=slug, equipped=True)
    combatants.add_combatant(table.actor(), encounter, kael)
    first, *_, last = ready_enemies(systems()[request.param])
    add_enemies(table.actor(), encounter, first, 2)
    add_enemies(table.actor(), encounter, last, hidden=True)
    return table


def take_an_action(gm, p):
    character = p.any(Encounter).active or p.any(Character)
    stage = stage_around(gm.viewer, character)
    action = p.one(*(each.action for each in choices(stage, character.id) if not each.why_not))
    given = random_inputs(p.random, action, lambda: stage.glance(character.id))
    return actions.run_action(gm, character, action.name, given, secret=p.random.random() < 0.1)


def answer_a_prompt(gm, p):
    prompt = p.any(Prompt)
    stage, action = actions.stage_of(gm.viewer, prompt), gm.viewer.rules.fighting.actions[prompt.action]
    given = random_inputs(p.random, action, lambda: stage.glance(prompt.character_id, prompt.carried))
    return actions.answer_prompt(gm, prompt, given)


def afflict(gm, p):
    duration = p.one(
        {"turns": 1}, {"until": "turn_ends"}, {"test_stat": p.one(*gm.viewer.rules.testable.options)}
    )
    return add_condition(gm, p.any(Character), {"name": "hexed", "timer": p.any(Character), **duration})


MOVES = (
    *[take_an_action] * 10,
    *[lambda gm, p: encounters.next_turn(gm, p.any(Encounter))] * 4,
    afflict,
    lambda gm, p: combatants.remove_combatant(gm, p.any(Combatant)),
    lambda gm, p: combatants.add_combatant(gm, p.any(Encounter), p.any(Combatant, left=True).character),
    lambda gm, p: combatants.edit_combatant(
        gm, p.any(Combatant), {p.one("position", "initiative"): p.one(0, 2)}
    ),
)
WITH_A_PROMPT_OPEN = (*[answer_a_prompt] * 6, lambda gm, p: actions.dismiss_prompt(gm, p.any(Prompt)))


def fight_at_random(play, steps):
    entries = [play.attempt(lambda gm, p: encounters.start_encounter(gm, p.any(Encounter)))]
    for _ in range(steps):
        moves = (*WITH_A_PROMPT_OPEN, play.one(*MOVES)) if Prompt.objects.exists() else MOVES
        entries.append(play.attempt(play.one(*moves)))
    entries.append(play.attempt(lambda gm, p: encounters.end_encounter(gm, p.any(Encounter))))
    return [entry for entry in entries if entry]


def test_undoing_a_whole_fight_restores_the_start(table):
    start = everything()

    entries = fight_at_random(RandomPlay(table, seed=0), STEPS)

    assert len(entries) > STEPS // 3
    for entry in reversed(entries):
        undo(table.actor(), entry)
    assert everything() == start
