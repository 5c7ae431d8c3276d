"""Whose view goes on paper or into a chat, where others will read it."""

from dataclasses import dataclass

from django.http import Http404

from campaign.viewer import Viewer

PUBLIC, MINE = "public", "mine"


@dataclass(frozen=True)
class Onlooker(Viewer):
    """Knows what all of one side know or, with no side, what every member does."""

    among: str | None = None

    @property
    def side_id(self) -> str | None:
        return self.among


@dataclass(frozen=True)
class View:
    key: str
    label: str
    # Who can safely be shown it.
    caution: str
    reader: Viewer


def views_for(viewer: Viewer) -> list[View]:
    """None shows more than the viewer knows. The first is the default: the party's, or a player's side's."""
    campaign = viewer.campaign
    sides = sorted(filter(viewer.controls, viewer.sides()), key=lambda side: not side.is_party)
    everything = (
        "Every side’s secrets and every hidden character: not for players."
        if viewer.is_gm
        else "All that you know, of any side."
    )
    return [
        *(
            View(
                side.id,
                side.name,
                f"Only what {side.name} may know: keep it from other sides.",
                Onlooker(campaign, is_gm=False, among=side.id),
            )
            for side in sides
        ),
        View(PUBLIC, "Common knowledge", "Only what every side may know.", Onlooker(campaign, is_gm=False)),
        View(MINE, "GM only" if viewer.is_gm else "Just me", everything, viewer),
    ]


def find_view(views: list[View], key: str | None) -> View:
    for view in views:
        if not key or view.key == key:
            return view
    raise Http404
