"""Each side's circumstances after a game."""

from collections.abc import Mapping

from django.db.models import Q

from campaign.journal import Change, Topic
from campaign.models import Game, Side
from equipment.models import Downtime, Item
from equipment.models.maintenance import SWITCHES
from equipment.services.power import settle_power
from rules.errors import Invalid

# Any of the switches on a `Downtime`.
Switches = Mapping[str, bool]


def settle_downtimes(change: Change, game: Game, switches: Switches, sides: Mapping[str, Switches]) -> None:
    """Gives each side that took part its downtime, and brings power into line with it."""
    known = {side.id: side for side in change.campaign.sides.all()}
    if not sides.keys() <= known.keys():
        raise Invalid({"sides": "One of those ids is not a side in this campaign."})
    if unknown := set(switches).union(*sides.values()).difference(SWITCHES):
        raise Invalid(dict.fromkeys(sorted(unknown), f"Unknown here. Use: {', '.join(SWITCHES)}."))
    downtimes = {downtime.side_id: downtime for downtime in change.read(game.downtimes.all())}
    present = (
        set(game.appearances.filter(character__throwaway=False).values_list("character__side_id", flat=True))
        if game.is_open
        else set(downtimes)
    )
    for side_id in downtimes.keys() - present:
        change.delete(downtimes[side_id])
    for side in (side for side in known.values() if side.id in present):
        chosen = {**switches, **sides.get(side.id, {})}
        if side.id not in downtimes:
            _note_circumstances(change, side, change.create(Downtime(game=game, side=side, **chosen)))
            _fix_keepers(change, side)
        elif change.update(downtimes[side.id], **chosen):
            _note_circumstances(change, side, downtimes[side.id])
    if game.is_open:
        settle_power(change, game)


def _fix_keepers(change: Change, side: Side) -> None:
    held = Item.objects.filter(Q(side=side) | Q(character__side=side)).select_related("character", "side")
    for item in change.read(held):
        if item.keeper_id != item.character_id:
            change.update(item, keeper_id=item.character_id)


def _note_circumstances(change: Change, side: Side, downtime: Downtime) -> None:
    facts = {
        "fault tests apply" if downtime.fault_tests else "no fault tests": True,
        "recharging facilities at hand": downtime.recharge,
        "a makeshift power source at hand": downtime.power_source and not downtime.recharge,
        "nowhere to recharge": not downtime.recharge and not downtime.power_source,
        "tools at hand": downtime.tools_at_hand,
        "no time for repairs": not downtime.time_for_repairs,
    }
    change.note(
        f"{side}: {', '.join(filter(facts.get, facts))}.", side.audience, side, topic=Topic.CIRCUMSTANCES
    )
