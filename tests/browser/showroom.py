"""Fills an installation with the world of the table of routes, and the demo with a fight on in each game.

This runs in the installation's own process, and prints what the browser tests need to know.
"""

import json

from campaign.journal import Actor
from campaign.models import Control, Member
from campaign.services.campaigns import party_of
from campaign.viewer import Viewer
from combat.services.encounters import start_encounter
from equipment.services.games import close_game, start_game
from quartermaster.demo import load_demo
from tests.quartermaster import world


def fill():
    built = world.build()
    demos = {each.system: _join(each, built.table) for each in load_demo(built.table.gm)}
    print(json.dumps({"world": built.ids, "demos": demos, "sessions": built.sessions}))


def _join(campaign, table):
    """The player takes the whole party. Gives what the names in the table of routes stand for here."""
    party = party_of(campaign)
    member = Member.objects.create(campaign=campaign, user=table.player, role="player", side=party)
    characters = party.characters.order_by("created_at")
    Control.objects.bulk_create(Control(character=each, member=member) for each in characters)
    encounter = campaign.encounters.get()
    if not encounter.running:
        _start(encounter, table.gm)
    rows = {
        "campaign": campaign,
        "party": party,
        "member": member,
        "kael": characters[0],
        "knife": campaign.catalogue.filter(kind="weapon").first(),
        "game": campaign.games.earliest("number"),
        "encounter": encounter,
    }
    return {name: row.id for name, row in rows.items()}


def _start(encounter, gm):
    def actor():
        return Actor(Viewer.of(gm.memberships.get(campaign=encounter.campaign)), override=True)

    game = encounter.campaign.games.latest("number")
    if game.is_open:
        close_game(actor(), game)
    start_game(actor(), {})
    start_encounter(actor(), encounter)
