"""The qualities that a campaign plays with, the game's and its own, each with an id."""

from dataclasses import dataclass

from django.http import Http404

from campaign.models import HouseQuality
from campaign.viewer import Request, Viewer, find, find_campaign
from rules.qualities.glossary import Definition, glossary
from rules.qualities.quality import Quality


@dataclass(frozen=True)
class ListedQuality:
    # One of the game's has no row, so it goes by the campaign's id and its own key.
    id: str
    definition: Definition
    row: HouseQuality | None = None
    # The game's own that it has taken the place of.
    replaces: Quality | None = None

    @property
    def quality(self) -> Quality:
        return self.definition.quality


def qualities_for(viewer: Viewer) -> list[ListedQuality]:
    """Any member may read them all, as they may the reference."""
    campaign, game = viewer.campaign, viewer.rules.own_lexicon()
    rows = {row.name: row for row in campaign.qualities.all()}
    house = [row.frozen(campaign.system) for row in rows.values()]
    listed = []
    # From these very rows, so that the two agree even if one is changed meanwhile.
    for each in glossary(type(viewer.rules)(house=lambda: house).lexicon):
        if each.quality.house:
            row = rows[each.quality.name]
            listed.append(ListedQuality(row.id, each, row, game.namesake(each.quality)))
        else:
            listed.append(ListedQuality(f"{campaign.id}-{each.quality.key}", each))
    return listed


def find_quality(request: Request, quality_id: str) -> tuple[Viewer, ListedQuality]:
    campaign_id, of_the_game, _ = quality_id.partition("-")
    viewer = (
        find_campaign(request, campaign_id) if of_the_game else find(request, HouseQuality, quality_id)[0]
    )
    if not (found := next((each for each in qualities_for(viewer) if each.id == quality_id), None)):
        raise Http404
    return viewer, found
