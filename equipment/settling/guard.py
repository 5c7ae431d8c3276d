"""A player cannot get round a result that they may not change, by changing its grounds instead."""

from django.core.exceptions import PermissionDenied

from campaign.journal import Change
from equipment.settling.findings import Finding
from equipment.settling.replay import Replay


def guard_results(change: Change, replay: Replay) -> None:
    # Once the app has rolled, a refusal would be a look at the dice and a second try.
    if change.viewer.is_gm or not all(roll.typed for roll in change.dice.rolls):
        return
    for finding in replay.findings:
        if _is_upset(change, finding) and not finding.may_change(change.viewer):
            known = f" for {finding.item}" if finding.item and change.viewer.hears(finding.audience) else ""
            raise PermissionDenied(
                f"That would {'alter' if finding.stands else 'set aside'} a result{known} "
                "that is not yours to change. Ask the GM."
            )


def _is_upset(change: Change, finding: Finding) -> bool:
    row = finding.row
    if not finding.id or change.was(row, "set_aside") is not False:
        return False
    if row.sides and not change.was(row, "sides"):
        # Release 0.1 entered it, and this first replay can set it aside through no doing of the player's.
        return False
    outcome = (name for name in ("failed", "mending") if name in finding.derived)
    return not finding.stands or any(change.was(row, name) != finding.derived[name] for name in outcome)
