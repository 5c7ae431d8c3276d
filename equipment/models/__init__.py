from equipment.models.items import CatalogueEntry, Holder, Item, ItemFigures
from equipment.models.maintenance import Downtime, Familiarity, FaultTest, PowerMark, RepairAttempt

__all__ = [
    "CatalogueEntry",
    "Downtime",
    "Familiarity",
    "FaultTest",
    "Holder",
    "Item",
    "ItemFigures",
    "PowerMark",
    "RepairAttempt",
]
