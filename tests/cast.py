"""The fixed cast that the database tests share, and shorthand for setting the scene."""

from dataclasses import dataclass

from campaign.journal import Actor, app_dice
from campaign.models import Campaign, Character, Game, Member, Side, User
from campaign.services.campaigns import create_side, party_of
from campaign.services.characters import create_character
from campaign.viewer import Viewer
from equipment.models import Item
from equipment.services.campaigns import create_campaign
from equipment.services.games import start_game
from equipment.services.items import add_item
from rules.dice import Dice

PASSWORD = "a long enough password"


def reloaded(row):
    return type(row).objects.get(id=row.id)


@dataclass
class Table:
    """A campaign with a GM, two players in the party, one among the rivals, and an outsider."""

    campaign: Campaign
    party: Side
    rivals: Side
    gm: User
    player: User
    companion: User
    rival: User
    outsider: User

    @classmethod
    def lay(cls, system="inquisitor", **settings):
        names = ("gm", "player", "companion", "rival", "outsider")
        users = {
            name: User.objects.named(name).first() or User.objects.create_user(name, PASSWORD)
            for name in names
        }
        viewer = create_campaign(
            users["gm"], {"name": "The Karis Cephalon affair", "system": system, "settings": settings}
        )
        party = party_of(viewer.campaign)
        rivals = Side.objects.get(id=create_side(Actor(viewer), "Rivals").result["id"])
        for name, side in (("player", party), ("companion", party), ("rival", rivals)):
            Member.objects.create(campaign=viewer.campaign, user=users[name], side=side)
        return cls(viewer.campaign, party, rivals, **users)

    def member(self, user):
        return Member.objects.select_related("campaign", "user").get(campaign=self.campaign, user=user)

    def viewer(self, user=None):
        return Viewer.of(self.member(user or self.gm))

    def actor(self, user=None, *, rolls=None, override=False):
        """The GM unless another user is given. With `rolls`, only those faces are rolled."""
        return Actor(self.viewer(user), app_dice() if rolls is None else Dice(rolls), override)

    def character(self, name="Kael", *, players=(), **values):
        values |= {"name": name, "players": [self.member(user) for user in players]}
        return Character.objects.get(id=create_character(self.actor(), values).result["id"])

    def item(self, holder, name="", **values):
        """A one-off by name, or from the catalogue with `catalogue="slug"`."""
        values |= {"name": name} if name else {}
        return Item.objects.get(id=add_item(self.actor(), holder, values).result["id"])

    def game(self, **values):
        return Game.objects.get(id=start_game(self.actor(), values).result["id"])
