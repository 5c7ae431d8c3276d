"""Qualities: the game's, the campaign's own, and the words in which they are written."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.fields import Id
from campaign.api.filters import NAME_SEARCH, Filters, name_search
from campaign.api.reference import Texts
from campaign.api.serializers import Output
from campaign.api.views import Endpoint, ListEndpoint
from campaign.errors import Conflict
from campaign.journal import Actor
from campaign.models import HouseQuality
from campaign.viewer import Viewer, find_campaign
from equipment.api.quality_parts import WrittenQuality
from equipment.qualities import ListedQuality, find_quality, qualities_for
from equipment.services.qualities import add_quality, bearers_of, delete_quality, draft_quality, edit_quality
from rules.alphabet import alphabetical, finder
from rules.qualities.quality import Sort
from rules.qualities.writing import write_quality


class QualitySerializer(WrittenQuality):
    id = serializers.CharField(read_only=True)
    key = serializers.CharField(read_only=True, help_text="As it stands among an item's `traits`.")
    automated = serializers.BooleanField(read_only=True, help_text="Otherwise it is only a reminder.")
    house = serializers.BooleanField(read_only=True, help_text="The campaign's own, which a GM can change.")
    coded = serializers.BooleanField(read_only=True, help_text="Built in, so it cannot be replaced.")
    unverified = serializers.BooleanField(read_only=True)
    replaces = serializers.BooleanField(read_only=True, help_text="It takes the place of the game's own.")
    words = Texts(read_only=True, help_text="A sentence for each part.")
    problems = Texts(read_only=True, help_text="Parts that have stopped working, and why.")
    version = serializers.IntegerField(
        required=False,
        allow_null=True,
        help_text="Send the one that you read, and a PATCH is refused if it is out of date.",
    )

    def to_representation(self, instance: ListedQuality) -> dict[str, Any]:
        quality, definition = instance.quality, instance.definition
        shown = {
            name: getattr(quality, name) for name in ("key", "automated", "house", "coded", "unverified")
        }
        return {
            "id": instance.id,
            **shown,
            **write_quality(quality),
            "replaces": bool(instance.replaces),
            "words": list(definition.words),
            "problems": list(definition.problems),
            "version": instance.row.version if instance.row else None,
        }


class QualityFilters(Filters):
    search = name_search()
    sort = serializers.ChoiceField([each.value for each in Sort], required=False)
    automated = serializers.BooleanField(required=False)
    house = serializers.BooleanField(required=False)


class QualityList(ListEndpoint):
    """The game's qualities, talents, traits, mods and kinds of ammunition, and the campaign's own."""

    shows = QualitySerializer
    filters = QualityFilters
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        query = self.query(viewer)
        finds = finder(query.pop(NAME_SEARCH, ""))
        named = (each for each in qualities_for(viewer) if finds(each.quality.name))
        found = [each for each in named if all(getattr(each.quality, key) == query[key] for key in query)]
        return self.page(viewer, found)

    def post(self, request: Request, pk: str) -> Response:
        given = self.accept(find_campaign(request, pk))
        return self.created(*find_quality(request, add_quality(given.actor, given.values).result["id"]))


class QualityDetail(Endpoint):
    """A quality. Only the campaign's own can be changed, and a list that is sent replaces the whole list."""

    shows = QualitySerializer
    gm_only = True

    def get(self, request: Request, pk: str) -> Response:
        return self.show(*find_quality(request, pk))

    def patch(self, request: Request, pk: str) -> Response:
        viewer, row = _find_own(request, pk)
        given = self.accept(viewer)
        edit_quality(given.actor, row, given.values, given.version)
        return self.get(request, pk)

    def delete(self, request: Request, pk: str) -> Response:
        viewer, row = _find_own(request, pk)
        delete_quality(Actor(viewer), row)
        return self.deleted()


class QualityDraftInput(WrittenQuality):
    quality = Id(
        lambda viewer: viewer.campaign.qualities.all(),
        required=False,
        help_text="One of the campaign's own, to try a PATCH of it.",
    )
    name = serializers.CharField(required=False, allow_blank=True)
    sort = serializers.ChoiceField([each.value for each in Sort], required=False)


class QualityDraftSerializer(Output):
    automated = serializers.BooleanField()
    words = serializers.DictField(child=serializers.CharField(), help_text="By part, such as `lines.0`.")
    problems = serializers.DictField(
        child=serializers.CharField(), help_text="By field or part. It can be saved if there are none."
    )
    replaces = serializers.CharField(allow_null=True, help_text="The key of the game's own of that name.")
    used_by = Texts(help_text="With `quality`: the gear, talents and qualities that name it now.")


class QualityPreview(Endpoint):
    """A quality in words, with whatever would stop it being saved. It changes nothing."""

    shows = QualityDraftSerializer
    takes = QualityDraftInput
    gm_only = changes_nothing = True

    def post(self, request: Request, pk: str) -> Response:
        viewer = find_campaign(request, pk)
        values = self.accept(viewer).values
        row = values.pop("quality", None)
        drafted = draft_quality(viewer.campaign, values, row)
        shown = {
            "automated": drafted.quality.automated,
            "words": drafted.words,
            "problems": drafted.problems,
            "replaces": drafted.replaces and drafted.replaces.key,
            "used_by": sorted(bearers_of(viewer.campaign, row), key=alphabetical) if row else [],
        }
        return self.show(viewer, shown)


def _find_own(request: Request, pk: str) -> tuple[Viewer, HouseQuality]:
    viewer, found = find_quality(request, pk)
    viewer.require_gm("change a quality")
    if not found.row:
        raise Conflict(f"{found.quality.name} is the game’s own. Add one of that name to take its place.")
    return viewer, found.row
