"""What a release's samples hold: the demo, a player with a token, and a prompt in a half-fought fight."""

from typing import Any

from campaign.journal import Actor
from campaign.models import Campaign, Character, Invitation, Token, User
from campaign.services.characters import edit_character
from campaign.services.conditions import add_condition
from campaign.services.members import accept_invitation, invite, revoke_invitation
from campaign.viewer import Viewer
from combat.models import Encounter
from combat.services.encounters import next_turn
from quartermaster.demo import load_demo

GM, PLAYER, TOKEN = "Morgan", "Robin", "only-good-for-this-sample"


def lay_table() -> Campaign:
    """Gives the campaign that has the fight. Nobody has a password."""
    load_demo(User.objects.create_user(GM, is_admin=True))
    fight = Encounter.objects.get(status="running")
    campaign, acting = fight.campaign, fight.active
    assert acting
    gm = Viewer.of(campaign.members.get())
    player = User.objects.create_user(PLAYER)
    Token.objects.create(user=player, name="Sample", digest=Token.digest_of(TOKEN))
    invitation = Invitation.objects.get(id=invite(Actor(gm), side=acting.side).result["id"])
    member = accept_invitation(player, invitation.code)
    revoke_invitation(Actor(gm), invitation)
    edit_character(Actor(gm), acting, {"players": [member]})
    add_condition(Actor(gm), acting, {"name": "pinned", "test_stat": "wp"})
    next_turn(Actor(gm), fight)
    assert campaign.prompts.exists()
    return campaign


def facts_of(fighting: Campaign) -> dict[str, Any]:
    """Nothing that a change to the rules or to the API could alter."""
    fight = fighting.encounters.get(status="running")
    return {
        "gm": GM,
        "player": {"name": PLAYER, "token": TOKEN},
        "fight": {
            "campaign": fighting.name,
            "name": fight.name,
            "round": fight.round,
            "acting": str(fight.active),
            "prompts": fighting.prompts.count(),
        },
        "campaigns": {campaign.name: _contents(campaign) for campaign in Campaign.objects.all()},
    }


def _contents(campaign: Campaign) -> dict[str, Any]:
    return {
        "games": sorted(game.name for game in campaign.games.all()),
        "gear": {
            character.name: _gear(character) for character in campaign.characters.filter(throwaway=False)
        },
    }


def _gear(character: Character) -> list[str]:
    return sorted(f"{item.quantity} {item.name}, {item.state}" for item in character.items.all())
