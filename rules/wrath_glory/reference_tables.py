"""The tables that the reference prints, by the key of their rule."""

from rules.tables import span, table
from rules.wrath_glory.complication_table import ROWS
from rules.wrath_glory.remedies import REMEDIES
from rules.wrath_glory.stats import SKILL_ATTRIBUTES, STATS

TABLES = {
    "attributes": [
        table(
            "Skills",
            ("Attribute", "Its skills"),
            (
                (
                    STATS[attribute].label,
                    ", ".join(
                        STATS[skill].label for skill, on in SKILL_ATTRIBUTES.items() if on == attribute
                    ),
                )
                for attribute in sorted(set(SKILL_ATTRIBUTES.values()))
            ),
        )
    ],
    "complications": [
        table(
            "Complications",
            ("d66", "Result", "Until", "Roll again if"),
            ((span(*row.rolls), row.title, row.until, ", or ".join(row.exceptions)) for row in ROWS.values()),
        )
    ],
    "remedies": [
        table(
            "Remedies",
            ("Trouble", "Remedy", "Takes"),
            ((each.hindrance or each.condition, each.label, each.price) for each in REMEDIES.values()),
        )
    ],
}
