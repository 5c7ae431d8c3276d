"""Taking up, or putting away, what a newer release offers a campaign."""

from collections.abc import Sequence

from campaign.journal import Change, service
from campaign.services.edits import edit
from equipment.models import Item
from equipment.services.catalogue import check_entry_count
from equipment.services.items import consequences
from equipment.upgrade.offers import has_offers, offers
from equipment.upgrade.starting import Restocking
from rules.audience import EVERYONE, GM_ONLY
from rules.errors import Invalid
from rules.numbers import count


@service("campaign.dismiss_upgrade")
def dismiss_upgrade(change: Change, turn_on: Sequence[str] = ()) -> None:
    change.viewer.require_gm("change the campaign")
    campaign, rules = change.campaign, change.rules
    known = [each.key for each in rules.new_rules()]
    if not set(turn_on) <= set(known):
        raise Invalid(
            {"turn_on": f"Use any of: {', '.join(known)}." if known else "This game has no new rules."}
        )
    if settings := {key: True for key in turn_on if not rules.settings[key]}:
        edit(change, campaign, {"settings": settings}, declared={"settings": rules.setting_fields})
        change.tell(f"The campaign takes up {count(len(settings), 'new rule')}.")
    if has_offers(campaign, rules):
        change.update(campaign, offers_seen=sorted(offers(type(rules)).union(campaign.offers_seen)))
        if not settings:
            change.tell("The notice of what is new is put away.", GM_ONLY)


@service("catalogue.update")
def update_starting_entries(change: Change, copies: bool = False) -> None:
    change.viewer.require_gm("edit the catalogue")
    campaign, plan = change.campaign, Restocking(change.campaign, change.rules)
    updated, added, items = plan.updated, plan.added, plan.copies if copies else []
    change.result = {"updated": len(updated), "added": len(added), "copies": len(items)}
    if not (updated or added or items):
        return
    check_entry_count(campaign.catalogue.count() + len(added))
    change.update_each((each.entry, each.values) for each in updated)
    for entry in added:
        entry.campaign = campaign
    change.create_all(added)
    change.update(campaign, stocked_with=sorted(plan.stocked.union(plan.today)))
    _update_copies(change, plan, items)
    tally = f"{len(updated)} updated, {len(added)} added" + f", and {count(len(items), 'item')}" * bool(items)
    change.tell(f"The starting entries are brought up to date: {tally}.", GM_ONLY)
    change.tell("The GM brings the armoury up to date.", EVERYONE)
    for each in updated:
        change.note(f"{each.entry}: {'; '.join(each.changes)}.")
    if added:
        change.note(f"Added: {', '.join(map(str, added))}.")
    for item in items:
        change.note(f"{item.title} takes its entry’s new figures.", item.audience, item.holder, item)


def _update_copies(change: Change, plan: Restocking, items: list[Item]) -> None:
    figures = ((item, plan.today[item.catalogue].figures) for item in items)
    change.update_each((item, values | consequences(item, values, item.holder)) for item, values in figures)
