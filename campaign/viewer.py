"""Reads start from the viewer: who is looking at a campaign, and what they may see and do."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, TypeVar

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaign.models import Bot, Campaign, Character, Control, Counter, Game, Member, Role, Row, Side, User
from rules.audience import EVERYONE, Audience
from rules.system import System

R = TypeVar("R", bound=Row)


class Request(Protocol):
    """Django's request or DRF's."""

    @property
    def user(self) -> User | Bot | AnonymousUser: ...


@dataclass(frozen=True)
class Viewer:
    campaign: Campaign
    is_gm: bool
    # None for the table view and for a bot, and when the app itself acts, as it does to load the demo.
    member: Member | None = None

    @classmethod
    def of(cls, member: Member) -> "Viewer":
        return cls(member.campaign, member.role == Role.GM, member)

    @property
    def user(self) -> User | None:
        return self.member.user if self.member else None

    @property
    def side_id(self) -> str | None:
        return self.member.side_id if self.member else None

    @cached_property
    def rules(self) -> System:
        return self.campaign.rules

    @cached_property
    def game(self) -> Game | None:
        """The latest game, whether open or closed."""
        return Game.objects.filter(campaign=self.campaign).first()

    @cached_property
    def played_ids(self) -> frozenset[str]:
        """The characters that this member plays."""
        if not self.member:
            return frozenset()
        own = (each for each in self._controls if each.member_id == self.member.id)
        return frozenset(each.character_id for each in own if not each.character__hidden)

    @cached_property
    def side_mate_ids(self) -> frozenset[str]:
        """The characters that they know of on their own side."""
        return frozenset(self.characters().filter(side=self.side_id).values_list("id", flat=True))

    @cached_property
    def players(self) -> dict[str, list[str]]:
        """The names of those who play each character. Look up only characters whom they know of."""
        names: dict[str, list[str]] = {}
        for each in self._controls:
            names.setdefault(each.character_id, []).append(each.member__user__username)
        return names

    @property
    def anyone_plays_across_sides(self) -> bool:
        return any(each.member__side != each.character__side for each in self._controls)

    @cached_property
    def _controls(self) -> list[Any]:
        of_the_player = ("member_id", "member__side", "member__user__username")
        columns = (*of_the_player, "character_id", "character__side", "character__hidden")
        return list(Control.objects.filter(member__campaign=self.campaign).values_list(*columns, named=True))

    @cached_property
    def ears(self) -> Audience:
        """Every audience id that takes in this player. A GM hears everything, and needs no list."""
        if self.is_gm:
            return EVERYONE
        return EVERYONE | self.played_ids | ({self.side_id} if self.side_id else set())

    def hears(self, audience: Audience) -> bool:
        return self.is_gm or not self.ears.isdisjoint(audience)

    def controls(self, holder: Character | Side) -> bool:
        """Whether they may change this character, or this side's stash."""
        return self.is_gm or holder.id == self.side_id or holder.id in self.played_ids

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            raise PermissionDenied(f"Only a GM can {to}.")

    def require_sight(self, holder: Character | Side) -> None:
        if not self.hears(holder.audience):
            raise PermissionDenied("That belongs to another side.")

    def require_control(self, holder: Character | Side) -> None:
        if not self.controls(holder):
            mine = "one of your characters" if isinstance(holder, Character) else "your side"
            raise PermissionDenied(f"That is not {mine}.")

    def characters(self) -> QuerySet[Character]:
        """Everyone whom they know to exist. Check `hears(character.audience)` before showing a sheet."""
        return self.stat_blocks().filter(in_bestiary=False)

    def stat_blocks(self) -> QuerySet[Character]:
        """The characters, and for a GM the bestiary too."""
        everyone = Character.objects.filter(campaign=self.campaign)
        return everyone if self.is_gm else everyone.filter(hidden=False)

    def bestiary(self) -> QuerySet[Character]:
        return self.stat_blocks().filter(in_bestiary=True)

    def regulars(self) -> QuerySet[Character]:
        """Those of them who are more than an enemy for one encounter."""
        return self.characters().filter(throwaway=False)

    def readable_regulars(self) -> list[Character]:
        """Those whose sheets they may read."""
        return [each for each in self.regulars().select_related("side") if self.hears(each.audience)]

    def sides(self) -> QuerySet[Side]:
        """A side's name can be a secret too, until one of its characters is seen."""
        sides = Side.objects.filter(campaign=self.campaign)
        if self.is_gm:
            return sides
        seen = Character.objects.filter(side=OuterRef("id"), hidden=False)
        return sides.filter(Q(id=self.side_id) | Q(is_party=True) | Exists(seen))

    def counters(self) -> QuerySet[Counter]:
        counters = Counter.objects.filter(campaign=self.campaign)
        return counters if self.is_gm else counters.filter(secret=False)

    def readable_sides(self) -> list[Side]:
        """Those whose stashes and circumstances they may read."""
        return [side for side in self.sides() if self.hears(side.audience)]


def members_hearing(campaign: Campaign, audience: Audience) -> list[str]:
    """The ids of the members and bots for whom `Viewer.hears` holds."""
    members = Member.objects.filter(campaign=campaign).order_by()
    if audience >= EVERYONE:
        bots = Bot.objects.filter(maker__campaign=campaign).order_by()
        return list(members.values_list("id", flat=True).union(bots.values_list("id")))
    plays = Control.objects.filter(member=OuterRef("id"), character__in=audience, character__hidden=False)
    members = members.filter(Q(role=Role.GM) | Q(side__in=audience) | Exists(plays))
    return list(members.values_list("id", flat=True))


def find_campaign(request: Request, campaign_id: str) -> Viewer:
    """An outsider cannot tell a campaign from a made-up id."""
    if isinstance(request.user, Bot):
        seats = Member.objects.current().select_related("campaign").filter(bots=request.user, role=Role.GM)
        return Viewer(get_object_or_404(seats, campaign_id=campaign_id).campaign, is_gm=False)
    if not isinstance(request.user, User):
        raise Http404
    member = get_object_or_404(
        Member.objects.current().select_related("campaign"), campaign_id=campaign_id, user=request.user
    )
    member.user = request.user
    return Viewer.of(member)


def find(request: Request, rows: type[R] | QuerySet[R], row_id: str) -> tuple[Viewer, R]:
    """A row that has a `campaign`, for any member of that campaign."""
    row = get_object_or_404(rows, id=row_id)
    return find_campaign(request, row.serializable_value("campaign")), row


def find_bot(request: Request, bot_id: str) -> tuple[Viewer, Bot]:
    """Only a GM knows of it."""
    bot = get_object_or_404(Bot.objects.select_related("maker__user"), id=bot_id)
    viewer = find_campaign(request, bot.maker.campaign_id)
    if not viewer.is_gm:
        raise Http404
    return viewer, bot


def find_character(request: Request, character_id: str) -> tuple[Viewer, Character]:
    viewer, character = find(request, Character.objects.select_related("side"), character_id)
    if not viewer.hears(character.onlookers):
        raise Http404
    return viewer, character


def find_sheet(request: Request, character_id: str) -> tuple[Viewer, Character]:
    """A character, for someone who may read their sheet."""
    viewer, character = find_character(request, character_id)
    viewer.require_sight(character)
    return viewer, character


def find_side(request: Request, side_id: str) -> tuple[Viewer, Side]:
    viewer, side = find(request, Side, side_id)
    if not viewer.controls(side) and not viewer.sides().filter(id=side.id).exists():
        raise Http404
    return viewer, side


def find_counter(request: Request, counter_id: str) -> tuple[Viewer, Counter]:
    viewer, counter = find(request, Counter, counter_id)
    if not viewer.hears(counter.audience):
        raise Http404
    return viewer, counter


def find_on_sheet(request: Request, model: type[R], row_id: str) -> tuple[Viewer, R]:
    """A row that has a `character`, for someone who may read that sheet."""
    row = get_object_or_404(model, id=row_id)
    viewer, _ = find_sheet(request, row.serializable_value("character"))
    return viewer, row
