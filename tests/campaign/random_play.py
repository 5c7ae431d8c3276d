"""A GM who does anything at all, in any order, whether or not the rules allow it."""

from contextlib import suppress
from random import Random

from campaign.journal import Actor
from campaign.models import Character, Condition, Game, Side, Talent
from campaign.services import campaigns, characters, conditions, talents
from equipment.models import CatalogueEntry, Item
from equipment.services import catalogue, copies, faults, games, giving, health, items, power, repairs, using
from rules.dice import Dice
from rules.errors import Refusal
from tests.scenes import everything

GEAR = ("plasma-pistol", "boltgun", "refractor-field", "backpack", "belt-pouch", "toolkit")


class NothingToPick(Exception):
    pass


class RandomPlay:
    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)

    def attempt(self, move):
        """The entry, if the move wrote one. A refusal must change nothing."""
        before = everything()
        gm = Actor(self.table.viewer(), Dice(source=self.random), override=self.random.random() < 0.2)
        with suppress(Refusal, NothingToPick):
            entry = move(gm, self)
            if entry.undoable:
                return entry
        assert everything() == before
        return None

    def one(self, *options):
        if not options:
            raise NothingToPick
        return self.random.choice(options)

    def any(self, model, **filters):
        return self.one(*model.objects.filter(**filters).order_by("created_at"))

    def some(self, model):
        return [row for row in model.objects.order_by("created_at") if self.random.random() < 0.7]

    def holder(self):
        return self.any(self.one(Character, Character, Side))

    def game(self):
        return self.one(*Game.objects.all()[:1])

    def switches(self):
        return {name: self.one(True, False) for name in ("fault_tests", "recharge", "power_source")}


def move_the_game_on(gm, p):
    status = gm.viewer.game.status if gm.viewer.game else "closed"
    if status == "closed":
        return games.start_game(gm, {"roster": p.some(Character)})
    return (
        games.end_game(gm, p.game(), p.switches()) if status == "playing" else games.close_game(gm, p.game())
    )


def pack(gm, p):
    item = p.any(Item)
    return items.edit_item(gm, item, {"container": p.any(Item, kind="container", character=item.character)})


MOVES = (
    *[move_the_game_on] * 4,
    *[pack] * 2,
    lambda gm, p: games.revise_circumstances(gm, p.game(), p.switches()),
    lambda gm, p: games.edit_game(gm, p.game(), {"roster": p.some(Character)}),
    lambda gm, p: games.return_to_base(gm, p.game()),
    lambda gm, p: using.tick_used(gm, p.some(Item), p.some(Item)),
    lambda gm, p: using.use_item(gm, p.any(Item)),
    lambda gm, p: using.spend_from(gm, p.any(Item), p.one(1, 6)),
    lambda gm, p: using.reload_item(gm, p.any(Item)),
    lambda gm, p: faults.run_fault_test(gm, p.any(Item, fault_chance__gt=0)),
    lambda gm, p: faults.run_fault_tests(gm, p.game()),
    lambda gm, p: faults.settle_hindrance(gm, p.any(Item), p.one(*faults.Verdict)),
    lambda gm, p: power.recharge_item(gm, p.any(Item), p.one(*power.Source), p.any(Character)),
    lambda gm, p: repairs.repair_item(gm, p.any(Item, state="faulty"), p.any(Character)),
    lambda gm, p: repairs.rule_on_item(gm, p.any(Item), p.any(Character), p.one(True, False, None)),
    lambda gm, p: repairs.service_everything(gm, p.any(Side)),
    lambda gm, p: items.add_item(gm, p.holder(), {"catalogue": p.one(*GEAR), "quantity": p.one(1, 1, 3)}),
    lambda gm, p: items.edit_item(gm, p.any(Item), {"container": None, "equipped": p.one(True, False)}),
    lambda gm, p: items.edit_item(gm, p.any(Item), {"state": "faulty", "weight": p.one("0.25", -1)}),
    lambda gm, p: items.edit_item(gm, p.any(Item), {"power_lasts": p.one(None, 1, 5)}),
    lambda gm, p: items.edit_item(gm, p.any(Item), {"hindrances": [p.one("jammed", "dropped")]}),
    lambda gm, p: items.count_item(gm, p.any(Item), p.one(-1, 2)),
    lambda gm, p: items.discard_item(gm, p.any(Item)),
    lambda gm, p: giving.give_item(gm, p.any(Item), p.holder(), p.one(None, 1)),
    lambda gm, p: health.deal_damage(gm, p.any(Character), p.one(-30, 2, 30)),
    lambda gm, p: health.recover(
        gm, [health.Recovery(c, c.health, 1, True, True) for c in p.some(Character)]
    ),
    lambda gm, p: characters.create_character(gm, {"name": "Recruit", "side": p.any(Side)}),
    lambda gm, p: characters.edit_character(gm, p.any(Character), {"side": p.any(Side), "players": []}),
    lambda gm, p: characters.edit_character(gm, p.any(Character), {"status": p.one("dead", "active")}),
    lambda gm, p: characters.adjust_counter(gm, p.any(Character), "experience", p.one(-1, 5)),
    lambda gm, p: characters.delete_character(gm, p.any(Character)),
    lambda gm, p: copies.copy_character(gm, p.any(Character)),
    lambda gm, p: conditions.add_condition(gm, p.any(Character), {"name": "prone"}),
    lambda gm, p: conditions.end_condition(gm, p.any(Condition)),
    lambda gm, p: talents.add_talent(gm, p.any(Character), {"name": "Tinker", "modifiers": ["+1 Repairs"]}),
    lambda gm, p: talents.remove_talent(gm, p.any(Talent)),
    lambda gm, p: campaigns.edit_campaign(gm, {"settings": {"power_drain": p.one("every_game", None)}}),
    lambda gm, p: campaigns.create_side(gm, "Strangers"),
    lambda gm, p: campaigns.delete_side(gm, p.any(Side)),
    lambda gm, p: catalogue.edit_entry(gm, p.any(CatalogueEntry, slug=p.one(*GEAR)), {"fault_chance": 60}),
    lambda gm, p: catalogue.delete_entry(gm, p.any(CatalogueEntry, slug=p.one(*GEAR))),
)
