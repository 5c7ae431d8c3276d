"""What a character is keeping up when a game starts: a sustained power, an aim, a captive's manacles."""

from campaign.journal import Change, settles
from campaign.models import Game
from rules.effects import Lasts


@settles
def carry_over(change: Change) -> None:
    """Their sheet showed it a moment ago, so it goes on. The table's own pools start afresh."""
    for game in change.touched_rows(Game):
        if game.version == 1:
            before = change.campaign.games.filter(number__lt=game.number).first()
            kept = change.campaign.facts.filter(game=before, lasts=Lasts.GAME).exclude(character=None)
            change.update_all(kept, game=game)
