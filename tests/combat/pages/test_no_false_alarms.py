"""Whatever is chosen in a form that nobody else has disturbed, it is never called out of date."""

import re
from html import unescape
from random import Random

import pytest

from combat.models import Encounter, Prompt
from tests.combat.pages.screens import press
from tests.combat.skirmish import Skirmish
from tests.visitor import GAMES, Visitor

ALARMS = re.compile("in the meantime|already been done|not one of the choices")
STEPS = 50


def change_a_choice(form, random):
    chips = re.findall(r'type="radio" id="[^"]*" name="(\w+)" value="([^"]*)"', form.html)
    steps = re.findall(r'<option value="(\{[^"]*)"', form.html)
    options = chips + [("actions", each) for each in steps]
    if not options:
        return form
    name, value = random.choice(options)
    return form.submit({name: unescape(value)}, preview=1)


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_a_fight_that_one_person_runs_from_the_pages_is_never_out_of_date(db, game):
    random, fight = Random(game), Skirmish(game)
    weapons = fight.gm.list(f"{fight.campaign}catalogue/?kind=weapon")
    for name in ("Kael", "Vex", "Zorn"):
        fight.enlist(name)
        for weapon in random.sample(weapons, 3):
            fight.give(name, catalogue=weapon["slug"], equipped=True)
    fight.start(Kael=15, Vex=10, Zorn=5)
    gm, encounter, done = Visitor(fight.table.gm), Encounter.objects.get(), 0

    for _ in range(STEPS):
        encounter.refresh_from_db()
        if prompt := Prompt.objects.first():
            form = gm.open("prompt", prompt)
        elif random.random() < 0.25:
            fight.next_turn()
            continue
        else:
            menu = gm.open("actions", encounter.active_id)
            offered = re.findall("<b>(.*?)</b>", menu.html.partition("Not just now")[0])
            form = press(menu, random.choice(offered))
        for _ in range(2):
            form = change_a_choice(form, random) if "send" in form.values else form
        sent = form.submit(roll="app") if "send" in form.values else form
        assert not ALARMS.search(f"{form.text} {sent.text}"), sent.text
        done += sent.status == 200

    assert done > STEPS / 5
