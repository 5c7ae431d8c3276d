"""Reloading a weapon from the sheet."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from equipment.dossiers import current_dossier
from equipment.models import Item
from equipment.storing import apply_to_sheet


@service("item.reload")
def reload_item(change: Change, item: Item) -> None:
    change.viewer.require_control(item.holder)
    if not item.character:
        raise Conflict("Someone has to take it out of the stash first.")
    dossier = current_dossier(change, item.character)
    change.forbid(change.rules.reload_objection(dossier.sheet, item.gear))
    outcome = change.rules.reload(dossier.sheet, item.gear)
    apply_to_sheet(change, dossier, outcome.effects)
    change.tell(f"{item.title} is reloaded: {outcome.text}.", item.audience, item.holder, item)
