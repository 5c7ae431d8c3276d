"""Requisition tests Influence, by how hard the thing is to find."""

from rules.dark_heresy.rolls import DegreeTest, stat_test
from rules.market import Market
from rules.modifiers import Term
from rules.sheet import Sheet

# Something that is ubiquitous takes no test.
SCARCITY = {
    "abundant": 30,
    "plentiful": 20,
    "common": 10,
    "average": 0,
    "scarce": -10,
    "rare": -20,
    "very_rare": -30,
    "extremely_rare": -40,
    "near_unique": -50,
    "unique": -60,
}


class DarkHeresyMarket(Market):
    purse = "money"
    modifiers = range(60, -61, -10)

    def requisition_test(self, sheet: Sheet, availability: str, modifier: int) -> DegreeTest | None:
        if availability == "ubiquitous":
            return None
        scarcity = Term(availability.replace("_", " "), SCARCITY[availability or "average"])
        return stat_test(sheet, "inf", [scarcity, Term("modifier", modifier)])
