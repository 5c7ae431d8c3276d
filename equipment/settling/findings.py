"""One result, as the facts now have it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from campaign.journal import Tone, Topic
from campaign.log import Part
from campaign.models import Character
from campaign.viewer import Viewer
from equipment.models import Adjustment, FaultTest, Holder, Item, RepairAttempt, Result
from equipment.settling.lines import line
from rules.audience import Audience, shared
from rules.gear import Gear
from rules.repairs import Repair


@dataclass(frozen=True)
class Finding:
    row: Result
    # None for an attempt on something that has since been thrown away.
    item: Item | None
    text: str
    topic: Topic
    tone: Tone = Tone.PLAIN
    rule: str = ""
    by: Character | None = None
    # Why it should not count, by key, less whatever the GM has overruled.
    obstacles: Mapping[str, str] = field(default_factory=dict)
    # The columns of its row that follow from the other facts.
    derived: Mapping[str, Any] = field(default_factory=dict)
    # What the item's holder is told, if they may not know of whoever did it.
    otherwise: str = ""
    repair: Repair | None = None
    # For a fault test: the item, with the chance that was rolled against.
    tested: Gear | None = None

    @property
    def id(self) -> str:
        """Empty for a result that only the log holds."""
        return self.row.id

    @property
    def stands(self) -> bool:
        return not self.obstacles

    @property
    def set_aside_because(self) -> str:
        return " ".join(self.obstacles.values())

    @property
    def rolled(self) -> bool:
        return isinstance(self.row, FaultTest | RepairAttempt)

    @property
    def is_verdict(self) -> bool:
        return isinstance(self.row, Adjustment) and bool(self.row.hindrances)

    @property
    def subjects(self) -> list[Item | Holder]:
        """The item first, and whoever did it last."""
        return [each for each in (self.item, self.item and self.item.holder, self.by) if each]

    @property
    def audience(self) -> Audience:
        return shared(each.audience for each in self.subjects)

    @property
    def lines(self) -> list[Part]:
        about = [each.id for each in self.subjects]
        lines = [line(self.text, self.audience, about, self.topic, self.tone, self.rule)]
        if self.otherwise and self.item and self.item.audience - self.audience:
            vaguely = line(self.otherwise, self.item.audience, about[:2], self.topic, self.tone)
            lines.append(vaguely | {"otherwise": True})
        return lines

    def may_change(self, viewer: Viewer) -> bool:
        """As for undo, a player can change only what they typed themselves."""
        if not (self.id and self.item):
            return False
        typed = viewer.user is not None and self.row.typed_by == viewer.user.id
        own = typed and not self.row.overruled and viewer.hears(self.audience)
        return viewer.is_gm or (own and viewer.controls(self.by or self.item.holder))
