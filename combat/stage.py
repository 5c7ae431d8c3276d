"""The rows behind a scene, loaded in a fixed number of queries."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import Exists, Func, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce, NullIf

from campaign.models import Campaign, Character, Control, Member, Role
from campaign.viewer import Viewer
from combat.models import Combatant, Encounter, Fact
from combat.viewer import Turn, turn_for
from equipment.dossiers import Dossier, dossiers
from rules.combat import scene as frozen
from rules.combat.fighting import Pool
from rules.combat.play import Play, Runner, refuse
from rules.combat.scene import Scene
from rules.dice import Dice
from rules.effects import Lasts
from rules.sheet import Status

# Inside a service this is `change.read`, so that these are the rows that it is changing.
Read = Callable[[Iterable[Any]], list[Any]]


@dataclass(frozen=True)
class Stage:
    viewer: Viewer
    encounter: Encounter | None
    combatants: list[Combatant]
    dossiers: dict[str, Dossier]
    # Those who have a player.
    played: set[str]
    facts: list[Fact]
    players: int

    @property
    def order(self) -> tuple[str, ...]:
        return tuple(each.character_id for each in self.combatants)

    @cached_property
    def scene(self) -> Scene:
        running = self.encounter if self.encounter and self.encounter.running else None
        sheets = {
            key: replace(each.sheet, players_side=each.character.side.is_party or key in self.played)
            for key, each in self.dossiers.items()
        }
        return Scene(
            self.viewer.rules,
            sheets,
            order=self.order,
            round=running.round if running else 0,
            # Undo can take away the place of whoever is acting.
            active=running.active_id if running and running.active_id in self.order else None,
            initiative={
                each.character_id: each.initiative for each in self.combatants if each.initiative is not None
            },
            facts={
                (fact.character_id, fact.key): frozen.Fact(fact.value, Lasts(fact.lasts))
                for fact in self.facts
            },
            players=self.players,
        )

    @cached_property
    def turn(self) -> Turn | None:
        visible = {key for key, each in self.dossiers.items() if self.viewer.hears(each.character.onlookers)}
        return turn_for(self.viewer, self.encounter, self.order, visible) if self.encounter else None

    @cached_property
    def scene_as_seen(self) -> Scene:
        """For menus and previews, which must look the same while someone hidden is acting."""
        scene, turn = self.scene, self.turn
        return replace(scene, active=turn.active) if scene.running and turn else scene

    @property
    def pools(self) -> list[Pool]:
        return list(self.viewer.rules.fighting.pools(self.scene)) if self.scene.running else []

    def glance(
        self,
        character_id: str,
        carried: Mapping[str, Any] | None = None,
        dice: Dice | None = None,
        *,
        override: bool = False,
    ) -> Play:
        """A play that is only looked at, to ask an action what it offers or to try it out."""
        objected = (lambda reason: None) if override and self.viewer.is_gm else refuse
        runner = Runner(self.viewer.is_gm, self.viewer.ears, objected)
        return Play(self.scene_as_seen, character_id, dice, runner, carried)


def encounter_stage(viewer: Viewer, encounter: Encounter, read: Read = list) -> Stage:
    return encounter_stages(viewer, [encounter], read)[0]


def encounter_stages(viewer: Viewer, encounters: Sequence[Encounter], read: Read = list) -> list[Stage]:
    found = _combatants(viewer, Combatant.objects.filter(encounter__in=encounters))
    return _fights(viewer, encounters, found, read)


def stage_around(viewer: Viewer, character: Character, read: Read = list, *, alone: bool = False) -> Stage:
    """The fight that they are in. Out of one, the whole campaign is within reach, unless `alone` will do."""
    theirs = Combatant.fighting().filter(character=character).values("encounter")
    if found := _combatants(
        viewer, Combatant.objects.filter(encounter__in=theirs).select_related("encounter")
    ):
        return _fights(viewer, read([found[0].encounter]), found, read)[0]
    return open_stage(viewer, character, read, alone=alone)


def open_stage(viewer: Viewer, character: Character, read: Read = list, *, alone: bool = False) -> Stage:
    near = Q(id=character.id) if alone else Q(id=character.id) | Q(throwaway=False, status=Status.ACTIVE)
    everyone = Character.objects.filter(near, campaign=viewer.campaign).select_related("side")
    found = list(everyone.annotate(played=_is_played("id"), players=_players(viewer.campaign)))
    facts = Fact.objects.filter(campaign=viewer.campaign, encounter=None, game=viewer.game)
    played = {each.id for each in found if each.played}
    return Stage(viewer, None, [], _dossiers(viewer, found, read), played, read(facts), found[0].players)


def _is_played(character: str) -> Exists:
    return Exists(Control.objects.filter(character=OuterRef(character)))


def _combatants(viewer: Viewer, combatants: QuerySet[Combatant]) -> list[Any]:
    annotated = combatants.annotate(played=_is_played("character"), players=_players(viewer.campaign))
    return list(annotated.select_related("character__side"))


def _fights(viewer: Viewer, encounters: Sequence[Encounter], found: list[Any], read: Read) -> list[Stage]:
    for_the_game = Q(encounter=None, game=viewer.game, lasts=Lasts.GAME)
    facts = read(Fact.objects.filter(Q(encounter__in=encounters) | for_the_game, campaign=viewer.campaign))
    loaded = _dossiers(viewer, [each.character for each in found if not each.left], read)
    played = {each.character_id for each in found if each.played}
    players = found[0].players if found else 0

    def stage(encounter: Encounter) -> Stage:
        combatants = read(each for each in found if each.encounter_id == encounter.id)
        present = {each.character_id: loaded[each.character_id] for each in combatants if not each.left}
        own_facts = [fact for fact in facts if fact.encounter_id in (None, encounter.id)]
        return Stage(viewer, encounter, combatants, present, played, own_facts, players)

    return [stage(encounter) for encounter in encounters]


def _dossiers(viewer: Viewer, characters: list[Any], read: Read) -> dict[str, Dossier]:
    return {each.character.id: each for each in dossiers(viewer.rules, characters, read)}


def _players(campaign: Campaign) -> Coalesce:
    """A group that shares the GM's screen has no accounts, so the party stands in for them."""

    def size(rows: QuerySet[Any]) -> Subquery:
        return Subquery(
            rows.order_by().values(size=Func("id", function="COUNT", output_field=IntegerField()))
        )

    members = size(Member.objects.filter(campaign=campaign, role=Role.PLAYER))
    party = size(
        campaign.characters.filter(side__is_party=True, status=Status.ACTIVE, throwaway=False, hidden=False)
    )
    return Coalesce(NullIf(members, 0), party)
