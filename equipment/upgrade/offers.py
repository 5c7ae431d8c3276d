"""Each offer is made once. A campaign keeps the keys of those that it has had, or began too late to need."""

from functools import cache
from hashlib import sha256

from campaign.models import Campaign
from equipment.upgrade.doubles import Double, doubles
from rules.fields import Field
from rules.system import System

DOUBLES = "doubles"


@cache
def offers(game: type[System]) -> frozenset[str]:
    """Any change to the starting catalogue is a new offer."""
    catalogue = sha256(repr(game.data("catalogue")).encode()).hexdigest()[:8]
    return frozenset({DOUBLES, f"catalogue {catalogue}", *map(_key, game.new_rules())})


def has_offers(campaign: Campaign, rules: System) -> bool:
    return not offers(type(rules)).issubset(campaign.offers_seen)


def rules_on_offer(campaign: Campaign, rules: System) -> list[Field]:
    unseen = (each for each in rules.new_rules() if _key(each) not in campaign.offers_seen)
    return [each for each in unseen if not rules.settings[each.key]]


def doubles_to_check(campaign: Campaign, rules: System) -> list[Double]:
    return [] if DOUBLES in campaign.offers_seen else list(doubles(campaign, rules))


def _key(setting: Field) -> str:
    return f"setting {setting.key}"
