"""A GM and two rival players hide, reveal, rename, change sides, hand over, undo and redo, in any order.

Every name and note is a marker that is used once, so a leak shows wherever it turns up.
"""

import json
from contextlib import nullcontext, suppress
from itertools import count

import pytest
from django.core.exceptions import PermissionDenied
from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from campaign.log import entries_for, tell
from campaign.services import campaigns, characters, members
from campaign.undo import undo, undo_back_to, undo_with_dependents
from campaign.viewer import Viewer
from equipment.services import giving, items
from quartermaster.archive.reading import import_archive, parse
from rules.errors import Refusal
from tests.quartermaster.rivalry import ALL, Secrets, markers, only_what_they_control, streams
from tests.visitor import Visitor

anyone = st.sampled_from(["gm", "player", "rival"])
a_player = st.sampled_from(["player", "rival"])
any_one = st.integers(0, 11)
EDITS = ("name", "role", "notes", "gm_notes", "hidden", "side", "players")


class NothingToPick(Exception):
    pass


def pick(rows, place):
    if not (rows := list(rows)):
        raise NothingToPick
    return rows[place % len(rows)]


class Rivals(RuleBasedStateMachine):
    def __init__(self, table, visitors):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.table, self.campaign, self.visitors = table, table.campaign, visitors
        self.players = [table.player, table.rival]
        self.numbers, self.secrets = count(), Secrets(table.campaign)
        campaigns.edit_side(table.actor(), table.rivals, {"name": self.marker()})
        campaigns.create_side(table.actor(), self.marker())
        for user, side in zip([*self.players, None], [table.party, table.rivals, table.party], strict=True):
            each = table.character(self.marker(), role=self.marker(), side=side, players=[user] * bool(user))
            table.item(each, self.marker())
        self.before_play = self.campaign.entries.first().number
        self.secrets.take_stock()

    def marker(self):
        return f"Zq.{next(self.numbers)}x"

    def character(self, place):
        return pick(self.campaign.characters.all(), place)

    def side(self, place):
        return pick(self.campaign.sides.all(), place)

    def holder(self, place):
        return pick([*self.campaign.characters.all(), *self.campaign.sides.all()], place)

    def entry(self, who, place):
        """One of the latest. A player tries their own, whether or not they are offered the button."""
        entries = self.campaign.entries.filter(undoable=True, undone=False, number__gt=self.before_play)
        return pick((entries if who == "gm" else entries.filter(user=getattr(self.table, who)))[:6], place)

    def attempt(self, who, move):
        user = getattr(self.table, who)
        knew = {player: self.secrets.today(player) for player in self.players}
        within_rights = nullcontext() if who == "gm" else only_what_they_control(self.campaign, user)
        with within_rights, streams() as woken, suppress(Refusal, PermissionDenied, NothingToPick):
            move(self.table.actor(user))
        self.secrets.take_stock()
        for player in self.players:
            if knew[player] != self.secrets.today(player):
                assert self.table.member(player).id in woken, "a screen was left showing what has changed"
            viewer = self.table.viewer(player)
            assert markers(str(tell(viewer, entries_for(viewer)))) <= self.secrets.history(player)

    @rule(hidden=st.booleans(), side=any_one)
    def the_gm_makes_someone(self, hidden, side):
        values = {"name": self.marker(), "role": self.marker(), "hidden": hidden, "side": self.side(side)}
        self.attempt("gm", lambda gm: characters.create_character(gm, values))

    @rule(who=a_player)
    def a_player_makes_someone(self, who):
        self.attempt(who, lambda actor: characters.create_character(actor, {"name": self.marker()}))

    @rule(whom=any_one, fields=st.sets(st.sampled_from(EDITS), min_size=1, max_size=3), to=any_one)
    def the_gm_edits(self, whom, fields, to):
        def edit(gm):
            character, players = self.character(whom), pick([[], *([each] for each in self.players)], to)
            changes = {
                "hidden": not character.hidden,
                "side": self.side(to),
                "players": [self.table.member(each) for each in players],
            }
            values = {name: changes.get(name, self.marker()) for name in sorted(fields)}
            characters.edit_character(gm, character, values)

        self.attempt("gm", edit)

    @rule(whom=any_one)
    def the_gm_hides_or_reveals(self, whom):
        self.the_gm_edits(whom, {"hidden"}, 0)

    @rule(whom=any_one, to=any_one)
    def the_gm_hands_over(self, whom, to):
        self.the_gm_edits(whom, {"players"}, to)

    @rule(whom=any_one)
    def the_gm_deletes(self, whom):
        self.attempt("gm", lambda gm: characters.delete_character(gm, self.character(whom)))

    @rule(who=a_player, to=any_one, along=st.booleans())
    def a_player_changes_sides(self, who, to, along):
        seat, side = self.table.member(getattr(self.table, who)), self.side(to)
        self.attempt("gm", lambda gm: members.edit_member(gm, seat, side=side, with_characters=along))

    @rule(who=a_player, whom=any_one, field=st.sampled_from(EDITS[:3]))
    def a_player_edits(self, who, whom, field):
        values = {field: self.marker()}
        self.attempt(who, lambda actor: characters.edit_character(actor, self.character(whom), values))

    @rule(who=a_player, whom=any_one)
    def a_player_claims(self, who, whom):
        self.attempt(who, lambda actor: characters.claim_character(actor, self.character(whom)))

    @rule(who=anyone, to=any_one)
    def someone_adds_gear(self, who, to):
        self.attempt(who, lambda actor: items.add_item(actor, self.holder(to), {"name": self.marker()}))

    @rule(who=anyone, what=any_one, to=st.none() | any_one)
    def someone_gives_or_renames_gear(self, who, what, to):
        def handle(actor):
            item = pick(self.campaign.items.all(), what)
            if to is None:
                return items.edit_item(actor, item, {"name": self.marker()})
            return giving.give_item(actor, item, self.holder(to))

        self.attempt(who, handle)

    @rule(who=anyone, which=any_one, way=st.sampled_from([undo, undo_with_dependents]))
    def someone_undoes_or_redoes(self, who, which, way):
        self.attempt(who, lambda actor: way(actor, self.entry(who, which)))

    @rule(who=a_player)
    def a_player_takes_back_their_latest(self, who):
        self.someone_undoes_or_redoes(who, 0, undo)

    @rule(which=any_one)
    def the_gm_rewinds(self, which):
        self.attempt("gm", lambda gm: undo_back_to(gm, self.entry("gm", which)))

    @rule(who=a_player)
    def a_player_looks_everywhere(self, who):
        user, campaign = getattr(self.table, who), f"/campaigns/{self.campaign.id}"
        everyone = [f"/characters/{each}" for each in self.secrets.names]
        stashes = [f"/sides/{each.id}/" for each in self.campaign.sides.all()]
        gear = [f"/items/{each.id}" for each in self.campaign.items.all()]
        as_it_stands = [
            *(f"{campaign}/{page}/" for page in ("group", "cards", "workshop", "worksheet")),
            *(f"/api/v1{campaign}/{route}/" for route in ("characters", "items", "sides", "members")),
            *(f"/api/v1{campaign}/{sheet}/export/" for sheet in ("characters", "items")),
            *(f"/api/v1{each}/export/" for each in everyone),
            *stashes,
        ]
        with_a_log = [
            *(f"{campaign}/", f"{campaign}/log/", f"/api/v1{campaign}/log/"),
            *(f"{each}/{page}" for each in everyone for page in ("", "record/")),
            *(f"{each}/" for each in gear),
        ]
        shown = set()
        for addresses, allowed in ((as_it_stands, self.secrets.today), (with_a_log, self.secrets.history)):
            for address in addresses:
                answer = self.visitors[who].client.get(address)
                assert answer.status_code in (200, 403, 404)
                shown |= (found := markers(answer.getvalue().decode()))
                assert found <= allowed(user), address
        assert shown >= self.secrets.today(user), "they could not find what they have a right to"

    def teardown(self):
        try:
            for who in ("player", "rival"):
                self.a_player_looks_everywhere(who)
            exported = self.visitors["gm"].client.get(f"/api/v1/campaigns/{self.campaign.id}/export/")
            copy = Viewer(import_archive(self.table.outsider, parse(exported.getvalue())).campaign, False)
            withheld = {name for each in self.secrets.unseen for name in self.secrets.names[each]}
            heard = markers(json.dumps([told.summary for told in tell(copy, entries_for(copy))]))
            assert heard <= self.secrets.ever[ALL] - withheld
        finally:
            transaction.savepoint_rollback(self.savepoint)


@pytest.mark.sweep
def test_no_player_learns_or_changes_what_is_not_theirs_and_the_archive_imports(table):
    table.campaign.catalogue.all().delete()
    visitors = {who: Visitor(getattr(table, who)) for who in ("gm", "player", "rival")}
    run_state_machine_as_test(
        lambda: Rivals(table, visitors),
        settings=settings(
            max_examples=10,
            stateful_step_count=40,
            suppress_health_check=HealthCheck,
            # Shrinking a failure takes many minutes, and the steps that it prints are enough.
            phases=[Phase.generate],
        ),
    )
