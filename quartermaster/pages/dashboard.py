"""Where the campaign stands, and everything that needs attention."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.log import entries_for, tell
from campaign.models import Character, Control
from campaign.pages.rendering import page
from campaign.viewer import Viewer, find_campaign
from combat.models import EncounterStatus
from combat.pages.tracker import waiting_for
from combat.viewer import encounters_for
from equipment.dossiers import Dossier, Gauge, Glimpse, dossiers
from rules.gear import Gear
from rules.sheet import Status
from rules.system import TrackKind

RECENT = 8
NEARLY_FLAT = 1


@dataclass(frozen=True)
class Card:
    glimpse: Glimpse
    # None for a character on another side.
    dossier: Dossier | None
    players: list[str]
    mine: bool

    @property
    def gauges(self) -> list[Gauge]:
        """The main track, and any other that is worth a look."""
        main, *others = self.dossier.gauges if self.dossier else []
        return [main, *(each for each in others if each.taken and each.track.kind == TrackKind.HARM)]

    @property
    def injuries(self) -> list[Gauge]:
        return [each for each in self.dossier.gauges if each.level] if self.dossier else []

    @property
    def troubles(self) -> list[Gear]:
        gear = self.dossier.sheet.gear if self.dossier else ()
        return [item for item in gear if item.quantity and (item.trouble or item.power_left == NEARLY_FLAT)]


@require_GET
def dashboard(request: HttpRequest, campaign_id: str) -> HttpResponse:
    viewer = find_campaign(request, campaign_id)
    cards = sorted(_cards(viewer), key=lambda card: (card.glimpse.status != Status.ACTIVE, not card.mine))
    # A side of nothing but throwaway enemies is clutter here.
    has = {
        flag: Exists(Character.objects.filter(side=OuterRef("id"), throwaway=flag)) for flag in (True, False)
    }
    sides = sorted(
        viewer.sides().filter(Q(is_party=True) | has[False] | ~has[True]).annotate(stashed=Count("stash")),
        key=lambda side: (side.id != viewer.side_id, not side.is_party, side.created_at),
    )
    on_my_side = [card for card in cards if card.glimpse.side_id == viewer.side_id]
    context = {
        "title": viewer.campaign.name,
        "sides": [
            (
                side,
                [card for card in cards if card.glimpse.side_id == side.id],
                side.stashed if viewer.controls(side) else None,
            )
            for side in sides
        ],
        "fights": list(encounters_for(viewer).filter(status=EncounterStatus.RUNNING)),
        "prompts": [(prompt, mine) for prompt, mine in waiting_for(viewer) if mine],
        "has_characters": bool(cards),
        "needs_character": not viewer.is_gm and not viewer.played_ids,
        "unclaimed": [
            card.glimpse for card in on_my_side if not card.players and card.glimpse.status == Status.ACTIVE
        ],
        "log": tell(viewer, entries_for(viewer)[:RECENT]),
    }
    return page(request, viewer, "campaigns/dashboard.html", context)


def _cards(viewer: Viewer) -> list[Card]:
    players = defaultdict(list)
    controls = Control.objects.filter(member__campaign=viewer.campaign)
    for character_id, name in controls.values_list("character_id", "member__user__username"):
        players[character_id].append(name)
    return [
        Card(
            each.glimpse,
            each if viewer.hears(each.character.audience) else None,
            players[each.character.id],
            mine=not viewer.is_gm and each.character.id in viewer.played_ids,
        )
        for each in dossiers(viewer.rules, viewer.regulars())
    ]
