"""Buying and requisitioning from the armoury."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Character
from campaign.services.characters import add_to_counter
from campaign.viewer import Viewer
from equipment.dossiers import dossiers
from equipment.models import Item
from equipment.models.items import MAX_COST
from equipment.services.items import acquire, amount_of, announce_gain, on_offer
from equipment.storing import apply_to_sheet
from rules.effects import MarkUsed
from rules.errors import Invalid
from rules.market import Market


@service("item.buy")
def buy(
    change: Change, character: Character, catalogue: str, quantity: int = 1, price: int | None = None
) -> None:
    """`price` is for each, if it is not the listed one."""
    change.viewer.require_control(character)
    purse, entry = market_of(change.viewer).purse, on_offer(change, catalogue)
    if (price := entry.cost if price is None else price) is None:
        raise Invalid({"price": f"{entry} has no listed price. Give the one that was agreed."})
    if not 0 <= price <= MAX_COST:
        raise Invalid({"price": f"Give a price from 0 to {MAX_COST:,}."})
    items = _receive(change, character, catalogue, quantity)
    cost, funds = price * quantity, character.stats.get(purse, 0)
    change.forbid(f"That costs {cost:,}, and {character} has {funds:,}." if cost > funds else "")
    paid = min(cost, funds)
    left = add_to_counter(change, character, purse, -paid)
    news = f"{character} buys {amount_of(items[0], quantity)} for {paid:,}, and has {left:,} left."
    announce_gain(change, character, news, items)
    change.note(f"{quantity} × {price:,} is {cost:,}, from a purse of {funds:,}.", rule="requisition")
    change.result = {"id": items[0].id, "paid": paid}


@service("item.requisition")
def requisition(
    change: Change, character: Character, catalogue: str, quantity: int = 1, modifier: int = 0
) -> None:
    change.viewer.require_control(character)
    market, entry = market_of(change.viewer), on_offer(change, catalogue)
    [dossier] = dossiers(change.rules, [character], change.read)
    # Handed over first, so that whatever would refuse it does so before any die is seen.
    items = _receive(change, character, catalogue, quantity)
    wanted = amount_of(items[0], quantity)
    if test := market.requisition_test(dossier.sheet, entry.availability, modifier):
        rolled = test.roll(change.dice, f"To requisition {entry}")
        change.note(rolled.working, rule="requisition")
        apply_to_sheet(change, dossier, [MarkUsed(term.item) for term in test.terms if term.item])
        if not rolled.success:
            for item in items:
                change.erase(item)
            change.tell(f"{character} fails to requisition {wanted}.", character.audience, character)
            change.result = {"id": None, "success": False}
            return
    announce_gain(change, character, f"{character} requisitions {wanted}.", items)
    change.result = {"id": items[0].id, "success": True}


def market_of(viewer: Viewer) -> Market:
    if not viewer.rules.market:
        raise Conflict(f"{viewer.rules.name} has no rules for buying here. Add the item instead.")
    return viewer.rules.market


def _receive(change: Change, character: Character, catalogue: str, quantity: int) -> list[Item]:
    if quantity < 1:
        raise Invalid({"quantity": "Give at least 1."})
    return acquire(change, character, {"catalogue": catalogue, "quantity": quantity}, separately=True)
