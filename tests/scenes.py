"""Shorthand for the tests of services: playing a game, reading the log, and proving that nothing changed."""

from contextlib import contextmanager

import pytest
from django.apps import apps

from campaign.log import entries_for, tell
from campaign.models import Entry, Recorded
from equipment.aftermath import Aftermath
from equipment.dossiers import dossier
from equipment.report import report
from equipment.services.games import close_game, end_game
from equipment.services.using import tick_used
from rules.errors import Invalid
from tests.cast import reloaded


def everything():
    """Every row that the journal records, versions aside."""
    return {
        model._meta.label: {row["id"]: row | {"version": None} for row in model.objects.values()}
        for model in apps.get_models()
        if issubclass(model, Recorded)
    }


@contextmanager
def refused(error, match=None):
    """What happens inside must be refused, and leave no trace."""
    before = everything(), Entry.objects.count()
    with pytest.raises(error, match=match) as caught:
        yield caught
    assert (everything(), Entry.objects.count()) == before


@contextmanager
def blamed_on(field):
    with refused(Invalid) as caught:
        yield
    assert field in caught.value.errors


def play(table, *used, roster=None, sides=None, **switches):
    """A game in which these items were used, just ended."""
    game = table.game(roster=roster)
    tick_used(table.actor(), list(used))
    end_game(table.actor(), game, switches, sides)
    return reloaded(game)


def play_out(table, *used, **options):
    """A whole game, with no fault tests."""
    game = play(table, *used, fault_tests=False, **options)
    close_game(table.actor(), game)
    return reloaded(game)


def waiting(game):
    return Aftermath(reloaded(game)).pending(game.campaign.items.all())


def sheet_of(character):
    character = reloaded(character)
    return dossier(character.campaign.rules, character)


def log_of(table, user=None):
    viewer = table.viewer(user)
    return tell(viewer, entries_for(viewer))


def report_of(table, game, user=None):
    return {part.topic: [line.text for line in part.lines] for part in report(table.viewer(user), game)}
