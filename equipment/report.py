"""A game's report: the journal's own lines, sorted by topic, so it outlasts the gear that it names."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.journal import Tone, Topic
from campaign.log import Line, entries_for, tell
from campaign.models import Character, Game
from campaign.viewer import Viewer

HEADINGS = {
    Topic.CIRCUMSTANCES: "Circumstances",
    Topic.CASUALTIES: "Casualties",
    Topic.LOOT: "Loot and losses",
    Topic.FAULTS: "Fault tests",
    Topic.POWER: "Power",
    Topic.REPAIRS: "Repairs",
    Topic.RECOVERY: "Recovery",
    Topic.OUTSTANDING: "Still out of action",
}
# Later steps revise these, so only the last word on each subject stands.
REVISED = (Topic.CIRCUMSTANCES, Topic.CASUALTIES, Topic.POWER, Topic.OUTSTANDING)


@dataclass(frozen=True)
class Section:
    topic: Topic
    heading: str
    lines: list[Line]


def roster(viewer: Viewer, game: Game) -> QuerySet[Character]:
    return viewer.regulars().filter(appearances__game=game)


def report(viewer: Viewer, game: Game) -> list[Section]:
    entries = entries_for(viewer).filter(game_id=game.id, undone=False).reverse()
    by_topic: dict[str, dict[object, Line]] = defaultdict(dict)
    lines = (line for told in tell(viewer, entries) for line in told.working if line.topic)
    for position, line in enumerate(lines):
        subject = line.about[0] if line.topic in REVISED else position
        by_topic[line.topic][subject] = line
        if (line.topic, line.tone) == (Topic.REPAIRS, Tone.GOOD):
            # Repairs go on after the report is filed.
            by_topic[Topic.OUTSTANDING].pop(line.about[0], None)
    return [
        Section(topic, heading, list(by_topic[topic].values()))
        for topic, heading in HEADINGS.items()
        if by_topic[topic]
    ]
