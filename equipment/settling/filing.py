"""Filing a report seals what stands. Only its list of what is out of action goes on following the gear."""

from django.db.models import Q

from campaign.journal import Change
from campaign.log import Part
from campaign.models import Game
from equipment.aftermath import Aftermath
from equipment.models import FaultTest, FiledReport, Item
from equipment.models.maintenance import SWITCHES
from equipment.settling import lines
from equipment.settling.replay import Replay
from rules.corrosion import losses
from rules.gear import State

BROKEN = Q(state__in=(State.FAULTY, State.BOTCHED))
CORRODED = ~Q(armour_lost={}) & ~Q(state=State.DESTROYED)


def file_report(change: Change, replay: Replay) -> None:
    """Nothing that it tells of can be undone afterwards without it."""
    facts, game = replay.facts, replay.facts.game
    change.create(FiledReport(game=game, lines=list(replay.report()), outstanding=_out_of_action(game)))
    for downtime in game.downtimes.all():
        change.rely_on(downtime, "took_part", *SWITCHES)
    for row in (*game.appearances.all(), *game.wrecks.all()):
        change.rely_on(row)
    for finding in (each for each in replay.findings if each.id):
        dice = [name for name in ("roll", "faces") if hasattr(finding.row, name)]
        change.rely_on(finding.row, "set_aside", "overruled", *dice)
    for column, marks in (("state", facts.state_marks), ("power_left", facts.power_marks)):
        for item_id in marks:
            change.rely_on(facts.items[item_id], column)


def follow_the_gear(change: Change, game: Game) -> None:
    """An item that has been thrown away keeps its last line, as it does in the rest of the report."""
    now, undone = _out_of_action(game), change.entry.undoes
    unmade = {each.id for each in change.deleted_rows(Item)} if undone and not undone.undoes_id else set()
    for filed in change.read(FiledReport.objects.filter(game=game)):
        not_gone = unmade.union(Item.objects.filter(id__in=filed.outstanding).values_list("id", flat=True))
        gone = {key: line for key, line in filed.outstanding.items() if key not in not_gone}
        change.update(filed, outstanding=gone | now)
        return
    change.create(FiledReport(game=game, outstanding=now))


def harmed_in(game: Game) -> dict[str, Part]:
    """For an open wizard's report: what the fighting left out of action, which no result tells of."""
    marked_whole = game.state_marks.filter(before=State.WORKING).values("item")
    tested = FaultTest.objects.filter(downtime__game=game).values("item")
    whole_at_the_end = Q(id__in=marked_whole) | Q(id__in=tested)
    return _lines(game, BROKEN & Q(used_in=game, used_by__isnull=False) & ~whole_at_the_end)


def _out_of_action(game: Game) -> dict[str, Part]:
    return _lines(game, BROKEN | Q(state=State.WORKING, power_left=0))


def _lines(game: Game, troubled: Q) -> dict[str, Part]:
    """Corroded armour is always among them."""
    sides = Aftermath(game).downtimes
    theirs = Q(side__in=sides) | Q(character__side__in=sides, character__throwaway=False)
    items = Item.objects.filter(theirs, troubled | CORRODED).select_related("character", "side")
    return {
        item.id: lines.outstanding(
            item, losses(game.campaign.rules, item.armour_lost) if item.armour_lost else ""
        )
        for item in items
    }
