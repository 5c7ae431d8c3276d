"""Players whose characters are on another side, where that side reads their sheets."""

from django.db.models import F, QuerySet

from campaign.models import Control, Role
from campaign.viewer import Viewer
from rules.sheet import Status


def strays(viewer: Viewer) -> QuerySet[Control]:
    """A GM is told of everyone's, and a player of their own."""
    if not viewer.anyone_plays_across_sides:
        return Control.objects.none()
    controls = Control.objects.filter(
        member__campaign=viewer.campaign,
        member__role=Role.PLAYER,
        character__throwaway=False,
        character__status__in=(Status.ACTIVE, Status.CAPTURED),
    )
    if not viewer.is_gm:
        controls = controls.filter(member=viewer.member, character__hidden=False)
    apart = controls.exclude(character__side=F("member__side"))
    return apart.select_related("character__side", "member__side", "member__user")
