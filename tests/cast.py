"""The fixed cast that the database tests share, and shorthand for setting the scene."""

from dataclasses import dataclass

from django.db import connection

from campaign.journal import Actor, app_dice
from campaign.models import Campaign, Character, Game, Member, Side, User
from campaign.models.base import new_id
from campaign.services.campaigns import create_side, found_campaign, party_of
from campaign.services.characters import create_character
from campaign.viewer import Viewer
from equipment.models import CatalogueEntry, Item
from equipment.services.campaigns import create_campaign
from equipment.services.games import start_game
from equipment.services.items import add_item
from rules.dice import Dice

PASSWORD = "a long enough password"
_catalogues = {}


def reloaded(row):
    return type(row).objects.get(id=row.id)


def _campaign(gm, values):
    """Each game's first is made the usual way. The rest copy its catalogue in SQL, at a tenth of the cost."""
    table, system = CatalogueEntry._meta.db_table, values["system"]
    names = [each.column for each in CatalogueEntry._meta.fields if each.name not in ("id", "campaign")]
    columns = ", ".join(map(connection.ops.quote_name, names))
    with connection.cursor() as cursor:
        if system not in _catalogues:
            viewer = create_campaign(gm, values)
            cursor.execute(f"SELECT {columns} FROM {table} WHERE campaign_id = %s", [viewer.campaign.id])
            notes = {name: getattr(viewer.campaign, name) for name in ("offers_seen", "stocked_with")}
            _catalogues[system] = cursor.fetchall(), notes
            return viewer
        rows, notes = _catalogues[system]
        viewer = found_campaign(gm, values | notes)
        cursor.executemany(
            f"INSERT INTO {table} (id, campaign_id, {columns}) VALUES (%s, %s{', %s' * len(names)})",
            [(new_id(), viewer.campaign.id, *row) for row in rows],
        )
    return viewer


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
        viewer = _campaign(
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
