"""The wizard's steps, and which of them have anything in them for this viewer."""

from dataclasses import dataclass
from functools import cached_property

from django.urls import reverse

from campaign.models import Game, GameStatus
from campaign.viewer import Viewer
from equipment.aftermath import Aftermath, by_holder
from equipment.models import Item
from equipment.pages.bench import is_drained
from equipment.viewer import items_for

STEPS = {
    "circumstances": "Circumstances",
    "casualties": "Casualties and loot",
    "used": "What was used",
    "faults": "Fault tests",
    "power": "Power",
    "repairs": "Repairs",
    "recovery": "Recovery",
    "report": "Report",
}
GM_STEPS = ("circumstances", "casualties", "recovery")


@dataclass(frozen=True)
class Step:
    key: str
    number: int
    label: str
    # Empty while the viewer cannot open it.
    url: str
    has_work: bool


@dataclass(frozen=True)
class Wizard:
    viewer: Viewer
    game: Game

    @cached_property
    def aftermath(self) -> Aftermath:
        return Aftermath(self.game)

    @cached_property
    def items(self) -> list[Item]:
        """The gear of the sides that took part, as far as the viewer may see it."""
        return by_holder(item for item in items_for(self.viewer) if self.aftermath.downtime_of(item))

    @cached_property
    def tickable(self) -> list[Item]:
        """Gear for which it matters whether it was used."""
        return [
            item
            for item in self.items
            if item.tracked_singly
            and self.viewer.controls(item.holder)
            and (item.used or item.character_id in self.aftermath.roster)
        ]

    @cached_property
    def pending(self) -> list[Item]:
        return self.aftermath.pending(self.items)

    @cached_property
    def steps(self) -> list[Step]:
        playing, gm = self.game.status == GameStatus.PLAYING, self.viewer.is_gm
        work = {"circumstances": gm} if playing else self._work()
        return [
            Step(key, number, label, self.url(key) if self.may_open(key) else "", work.get(key, False))
            for number, (key, label) in enumerate(STEPS.items(), start=1)
        ]

    def may_open(self, key: str) -> bool:
        for_viewer = self.viewer.is_gm or key not in GM_STEPS
        return for_viewer and (self.game.status == GameStatus.MAINTENANCE or key == "circumstances")

    def url(self, key: str) -> str:
        return reverse(f"wizard-{key}", args=[self.game.id])

    def step(self, key: str) -> Step:
        return next(step for step in self.steps if step.key == key)

    def after(self, key: str) -> Step | None:
        return next((step for step in self.steps[self.step(key).number :] if step.has_work), None)

    def before(self, key: str) -> Step | None:
        return next(
            (step for step in reversed(self.steps[: self.step(key).number - 1]) if step.has_work), None
        )

    @property
    def where_things_stand(self) -> Step:
        """For someone who has not been in the wizard yet."""
        started = bool(self.aftermath.tests) or (not self.viewer.is_gm and bool(self.pending))
        return self.after("used" if started else "circumstances") or self.steps[0]

    def _work(self) -> dict[str, bool]:
        gm = self.viewer.is_gm
        return {
            "circumstances": gm,
            "casualties": gm and bool(self.aftermath.roster),
            "used": bool(self.tickable),
            "faults": bool(self.pending) or any(item.id in self.aftermath.tests for item in self.items),
            "power": any(map(is_drained, self.items)),
            "repairs": any(item.gear.broken for item in self.items),
            "recovery": gm and bool(self.aftermath.roster),
            "report": True,
        }
