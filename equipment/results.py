"""The wizard's results, and the rolls that they replaced, as far as a viewer may know them."""

from dataclasses import dataclass

from django.http import Http404

from campaign.journal import Topic
from campaign.models import Game, GameStatus
from campaign.viewer import Request, Viewer, find_campaign
from equipment.models import Adjustment, FaultTest, RepairAttempt, Result
from equipment.settling.facts import Facts
from equipment.settling.findings import Finding
from equipment.settling.replay import Replay

ROLLS = ("item.fault_test", "game.fault_tests", "item.repair")
CHANGES = ("result.correct", "result.take_back")
ROLL_RULES = {
    "fault_tests": Topic.FAULTS,
    "skilled_repairs": Topic.REPAIRS,
    "unskilled_repairs": Topic.REPAIRS,
}


@dataclass(frozen=True)
class EarlierRoll:
    topic: Topic
    item_id: str
    text: str
    # Who entered it.
    user: str
    # "undone", "corrected" or "taken back".
    fate: str


def findings_for(viewer: Viewer, game: Game) -> list[Finding]:
    """Those that have been set aside come first. Filing the report leaves none."""
    if game.status != GameStatus.MAINTENANCE:
        return []
    heard = (each for each in Replay(Facts(game)).findings if viewer.hears(each.audience))
    return sorted(heard, key=lambda each: each.stands)


def find_result(request: Request, result_id: str) -> tuple[Viewer, Result, Finding | None]:
    """There is no finding once its wizard has closed."""
    models: tuple[type[Result], ...] = (FaultTest, RepairAttempt, Adjustment)
    rows = (model._base_manager.filter(id=result_id).first() for model in models)
    if not (row := next(filter(None, rows), None)):
        raise Http404
    viewer = find_campaign(request, row.campaign_id)
    subjects = (getattr(row, name, None) for name in ("item", "by"))
    if not all(viewer.hears(each.audience) for each in subjects if each):
        raise Http404
    findings = findings_for(viewer, viewer.game) if viewer.game else []
    return viewer, row, next((each for each in findings if each.id == row.id), None)


def earlier_rolls(viewer: Viewer, game: Game) -> list[EarlierRoll]:
    """For a GM alone: every roll after this game that no longer counts because someone withdrew it."""
    if not viewer.is_gm:
        return []
    entries = viewer.campaign.entries.filter(game_id=game.id, kind__in=ROLLS + CHANGES)
    earlier: list[EarlierRoll] = []
    latest: dict[tuple[str, ...], tuple[Topic, str, str, str]] = {}
    for entry in entries.only("campaign", "kind", "working", "undone", "user_name").order_by("number"):
        for line in (each for each in entry.working if each["rule"] in ROLL_RULES and each["about"]):
            topic = ROLL_RULES[line["rule"]]
            # A test is the item's, whoever holds it. A repair is also the repairer's.
            key = (topic, *line["about"][: 1 if topic == Topic.FAULTS else 2])
            roll = (topic, line["about"][0], line["text"], entry.user_name)
            withdraws = entry.kind == "result.take_back"
            if entry.undone:
                earlier += [] if withdraws else [EarlierRoll(*roll, "undone")]
                continue
            if entry.kind in CHANGES and key in latest:
                earlier.append(EarlierRoll(*latest.pop(key), "taken back" if withdraws else "corrected"))
            if not withdraws:
                latest[key] = roll
    return earlier
