"""Each side's circumstances after a game."""

from collections.abc import Mapping

from campaign.journal import Change, Topic
from campaign.models import Game
from equipment.models import Downtime
from equipment.models.maintenance import SWITCHES
from equipment.settling import lines
from equipment.settling.hook import settle_aftermath
from equipment.settling.sides import sides_on_the_roster
from rules.errors import Invalid

# Any of the switches on a `Downtime`.
Switches = Mapping[str, bool]


def settle_downtimes(change: Change, game: Game, switches: Switches, sides: Mapping[str, Switches]) -> None:
    """Sets the switches of each side that took part, and brings the gear into line with them."""
    known = {side.id: side for side in change.campaign.sides.all()}
    if not sides.keys() <= known.keys():
        raise Invalid({"sides": "One of those ids is not a side in this campaign."})
    if unknown := set(switches).union(*sides.values()).difference(SWITCHES):
        raise Invalid(dict.fromkeys(sorted(unknown), f"Unknown here. Use: {', '.join(SWITCHES)}."))
    downtimes = {downtime.side_id: downtime for downtime in change.read(game.downtimes.all())}
    took_part = {key for key, downtime in downtimes.items() if downtime.took_part}
    present = sides_on_the_roster(game) if game.is_open else took_part
    for side in (side for side in known.values() if side.id in present):
        downtime = downtimes.get(side.id) or change.create(Downtime(game=game, side=side))
        if change.update(downtime, **{**switches, **sides.get(side.id, {})}) or side.id not in took_part:
            change.note(lines.circumstances(downtime)["text"], side.audience, side, topic=Topic.CIRCUMSTANCES)
    if game.is_open:
        settle_aftermath(change, game)
