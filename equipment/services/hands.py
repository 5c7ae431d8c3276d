"""Drawing a weapon from the sheet, which may take putting another away."""

from campaign.journal import Change
from campaign.models import Character
from equipment.dossiers import current_dossier, dossier
from equipment.models import Holder, Item
from rules import hands
from rules.gear import Gear
from rules.system import System


def is_in_hand(item: Item) -> bool:
    return bool(hands.in_hand([item.gear]))


def free_a_hand(change: Change, drawn: Item) -> str:
    """Returns a sentence to go with the news, if anything had to be put away."""
    if not (drawn.character and is_in_hand(drawn)):
        return ""
    spare = hands.to_put_away(current_dossier(change, drawn.character).sheet.gear, drawn.id)
    change.update_all([change.get(Item, each.id) for each in spare], equipped=False)
    return f" {drawn.character} {hands.making_room(spare)}." if spare else ""


def has_a_hand_for(rules: System, holder: Holder, gear: Gear) -> bool:
    """Whether they could equip it and put nothing away."""
    if not isinstance(holder, Character):
        return False
    return not hands.takes_a_hand(gear) or len(hands.in_hand(dossier(rules, holder).sheet.gear)) < hands.HANDS
