"""Who may call each service, and what a bad value gets."""

from types import SimpleNamespace

import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Condition, Invitation, Talent
from campaign.services import campaigns, characters, conditions, members, talents
from campaign.undo import undo_back_to
from equipment.services import catalogue, copies, faults, games, giving, health, items, power, repairs, using
from tests.cast import Table
from tests.scenes import blamed_on, play, refused


@pytest.fixture
def scene(table, kael, plasma, mira, vex, toolkit):
    """In maintenance, with something for every service to work on."""
    return SimpleNamespace(
        table=table,
        kael=kael,
        mira=mira,
        plasma=plasma,
        jammed=table.item(kael, catalogue="boltgun", state="faulty", hindrances=["jammed"]),
        lasgun=table.item(kael, catalogue="lasgun", charges_left=1),
        packs=table.item(kael, catalogue="las-charge-pack", quantity=3),
        talent=Talent.objects.create(character=kael, name="Duellist"),
        condition=Condition.objects.create(character=kael, name="prone"),
        invitation=Invitation.objects.create(campaign=table.campaign),
        entry=table.campaign.catalogue.first(),
        game=play(table, plasma, recharge=True),
    )


FOR_THE_CHARACTERS_PLAYER = {
    "edit_character": lambda a, s: characters.edit_character(a, s.kael, {"stats": {"ws": 61}}),
    "adjust_counter": lambda a, s: characters.adjust_counter(a, s.kael, "experience", 1),
    "add_condition": lambda a, s: conditions.add_condition(a, s.kael, {"name": "stunned"}),
    "end_condition": lambda a, s: conditions.end_condition(a, s.condition),
    "add_talent": lambda a, s: talents.add_talent(a, s.kael, {"name": "Quick draw"}),
    "edit_talent": lambda a, s: talents.edit_talent(a, s.talent, {"name": "Fencer"}),
    "remove_talent": lambda a, s: talents.remove_talent(a, s.talent),
    "deal_damage": lambda a, s: health.deal_damage(a, s.kael, 1),
    "add_item": lambda a, s: items.add_item(a, s.kael, {"catalogue": "knife"}),
    "edit_item": lambda a, s: items.edit_item(a, s.plasma, {"equipped": True}),
    "count_item": lambda a, s: items.count_item(a, s.packs, 1),
    "discard_item": lambda a, s: items.discard_item(a, s.packs),
    "give_item": lambda a, s: giving.give_item(a, s.packs, s.mira),
    "use_item": lambda a, s: using.use_item(a, s.lasgun),
    "tick_used": lambda a, s: using.tick_used(a, [s.lasgun]),
    "spend_from": lambda a, s: using.spend_from(a, s.lasgun),
    "reload_item": lambda a, s: using.reload_item(a, s.lasgun),
    "run_fault_test": lambda a, s: faults.run_fault_test(a, s.plasma),
    "recharge_item": lambda a, s: power.recharge_item(a, s.plasma, "facilities"),
    "repair_item": lambda a, s: repairs.repair_item(a, s.jammed, s.kael),
}
FOR_THE_GM = {
    "edit_campaign": lambda a, s: campaigns.edit_campaign(a, {"name": "Mine"}),
    "create_side": lambda a, s: campaigns.create_side(a, "Mine"),
    "edit_side": lambda a, s: campaigns.edit_side(a, s.table.party, {"name": "Mine"}),
    "delete_side": lambda a, s: campaigns.delete_side(a, s.table.rivals),
    "delete_character": lambda a, s: characters.delete_character(a, s.kael),
    "copy_character": lambda a, s: copies.copy_character(a, s.kael),
    "invite": lambda a, s: members.invite(a),
    "revoke_invitation": lambda a, s: members.revoke_invitation(a, s.invitation),
    "edit_member": lambda a, s: members.edit_member(a, a.viewer.member, side=s.table.rivals),
    "remove_member": lambda a, s: members.remove_member(a, s.table.member(s.table.rival)),
    "add_entry": lambda a, s: catalogue.add_entry(a, {"name": "Mine"}),
    "edit_entry": lambda a, s: catalogue.edit_entry(a, s.entry, {"name": "Mine"}),
    "delete_entry": lambda a, s: catalogue.delete_entry(a, s.entry),
    "start_game": lambda a, s: games.start_game(a, {}),
    "edit_game": lambda a, s: games.edit_game(a, s.game, {"name": "Mine"}),
    "end_game": lambda a, s: games.end_game(a, s.game),
    "revise_circumstances": lambda a, s: games.revise_circumstances(a, s.game, {"fault_tests": False}),
    "close_game": lambda a, s: games.close_game(a, s.game),
    "return_to_base": lambda a, s: games.return_to_base(a, s.game),
    "recover": lambda a, s: health.recover(a, [health.Recovery(s.kael, experience=9)]),
    "settle_hindrance": lambda a, s: faults.settle_hindrance(a, s.jammed, "cleared"),
    "rule_on_item": lambda a, s: repairs.rule_on_item(a, s.jammed, s.kael, True),
    "service_everything": lambda a, s: repairs.service_everything(a, s.table.party),
    "undo_back_to": lambda a, s: undo_back_to(a, s.table.campaign.entries.first()),
    "taking back a tick": lambda a, s: using.tick_used(a, [], [s.plasma]),
    "a talent's modifiers": lambda a, s: talents.edit_talent(a, s.talent, {"modifiers": ["+90 ws"]}),
    "a condition's modifiers": lambda a, s: conditions.add_condition(a, s.kael, {"modifiers": ["+90 ws"]}),
}
BAD_VALUES = [
    ("weight", lambda a, s: items.edit_item(a, s.plasma, {"weight": -1})),
    ("weight", lambda a, s: items.add_item(a, s.kael, {"name": "Moon", "weight": 10**30})),
    ("fault_chance", lambda a, s: items.edit_item(a, s.plasma, {"fault_chance": 101})),
    ("fault_chance", lambda a, s: catalogue.edit_entry(a, s.entry, {"fault_chance": 101})),
    ("power_left", lambda a, s: items.edit_item(a, s.plasma, {"power_left": 4})),
    ("state", lambda a, s: items.edit_item(a, s.plasma, {"state": "sulking"})),
    ("hindrances", lambda a, s: items.edit_item(a, s.plasma, {"hindrances": ["sulking"]})),
    ("traits", lambda a, s: items.edit_item(a, s.plasma, {"traits": [1]})),
    ("modifiers", lambda a, s: items.edit_item(a, s.plasma, {"modifiers": ["+5 luck"]})),
    ("profile.damage", lambda a, s: items.edit_item(a, s.plasma, {"profile": {"damage": "lots"}})),
    ("name", lambda a, s: items.add_item(a, s.kael, {})),
    ("name", lambda a, s: copies.copy_character(a, s.kael, "x" * 101)),
    ("catalogue", lambda a, s: items.add_item(a, s.kael, {"catalogue": "moon"})),
    ("equipped", lambda a, s: items.add_item(a, s.table.party, {"name": "Hat", "equipped": True})),
    ("amount", lambda a, s: items.count_item(a, s.packs, -4)),
    ("amount", lambda a, s: items.count_item(a, s.packs, 10**30)),
    ("amount", lambda a, s: using.spend_from(a, s.packs, -1)),
    ("amount", lambda a, s: health.deal_damage(a, s.kael, 10**30)),
    ("amount", lambda a, s: characters.adjust_counter(a, s.kael, "experience", 10**30)),
    ("counter", lambda a, s: characters.adjust_counter(a, s.kael, "version", 1)),
    ("track", lambda a, s: health.deal_damage(a, s.kael, 1, "pride")),
    ("quantity", lambda a, s: giving.give_item(a, s.packs, s.mira, 4)),
    ("character", lambda a, s: giving.give_item(a, s.packs, s.kael)),
    ("stats.ws", lambda a, s: characters.edit_character(a, s.kael, {"stats": {"ws": 10**30}})),
    ("status", lambda a, s: characters.edit_character(a, s.kael, {"status": "sulking"})),
    ("side", lambda a, s: characters.edit_character(a, s.kael, {"side": None})),
    ("source", lambda a, s: power.recharge_item(a, s.plasma, "lightning")),
    ("by", lambda a, s: power.recharge_item(a, s.plasma, "improvised")),
    ("verdict", lambda a, s: faults.settle_hindrance(a, s.jammed, "maybe")),
    ("sides", lambda a, s: games.revise_circumstances(a, s.game, sides={"nobody": {}})),
    ("miracles", lambda a, s: games.revise_circumstances(a, s.game, {"miracles": True})),
    ("role", lambda a, s: members.invite(a, "emperor")),
    ("days", lambda a, s: members.invite(a, days=10**30)),
    ("system", lambda a, s: campaigns.edit_campaign(a, {"system": "dark_heresy"})),
    ("settings.power_drain", lambda a, s: campaigns.edit_campaign(a, {"settings": {"power_drain": "no"}})),
]
FROM_ANOTHER_CAMPAIGN = [
    ("item", lambda a, s: items.discard_item(a, s.their_pack)),
    ("talent", lambda a, s: talents.remove_talent(a, s.their_talent)),
    ("container", lambda a, s: items.edit_item(a, s.plasma, {"container": s.their_pack})),
    ("to", lambda a, s: giving.give_item(a, s.plasma, s.stranger)),
    ("by", lambda a, s: repairs.repair_item(a, s.jammed, by=s.stranger)),
    ("used", lambda a, s: using.tick_used(a, (s.lasgun, s.their_pack))),
    ("roster", lambda a, s: games.edit_game(a, s.game, {"roster": [s.kael, s.stranger]})),
    ("character", lambda a, s: health.recover(a, [health.Recovery(s.stranger, experience=1)])),
    ("side", lambda a, s: characters.edit_character(a, s.kael, {"side": s.other.party})),
    ("side", lambda a, s: members.invite(a, side=s.other.party)),
    ("players", lambda a, s: characters.edit_character(a, s.kael, {"players": [s.other.member(s.other.gm)]})),
    ("entry", lambda a, s: undo_back_to(a, s.other.campaign.entries.first())),
]


@pytest.mark.parametrize("name", FOR_THE_CHARACTERS_PLAYER)
def test_a_player_acts_for_their_own_character_and_nobody_elses(table, scene, name):
    call = FOR_THE_CHARACTERS_PLAYER[name]
    for user in (table.companion, table.rival):
        with refused(PermissionDenied):
            call(table.actor(user), scene)

    assert call(table.actor(table.player), scene).written


def test_a_player_may_do_none_of_the_gms_work(table, scene, subtests):
    for name, call in FOR_THE_GM.items():
        with subtests.test(name), refused(PermissionDenied, "Only a GM"):
            call(table.actor(table.player), scene)


def test_a_player_may_set_none_of_the_gms_fields(table, kael, plasma):
    player = table.actor(table.player)
    for field in ("side", "players", "maintenance_skill", "status", "hidden", "load_limit", "gm_notes"):
        with refused(PermissionDenied, field):
            characters.edit_character(player, kael, {field: ""})
        with refused(PermissionDenied, field):
            characters.create_character(player, {"name": "Twin", field: ""})
    for field in ("fault_chance", "power_lasts", "power_left", "state", "hindrances", "modifiers"):
        with refused(PermissionDenied, field):
            items.edit_item(player, plasma, {field: ""})
        with refused(PermissionDenied, field):
            items.add_item(player, kael, {"catalogue": "boltgun", field: ""})


def test_a_player_cannot_override_the_rules(table, plasma):
    with refused(PermissionDenied, "override"):
        power.recharge_item(table.actor(table.player, override=True), plasma, "facilities")


def test_a_stash_is_open_to_its_whole_side_and_no_other(table, mira, vex, toolkit):
    with refused(PermissionDenied, "not your side"):
        giving.give_item(table.actor(table.rival), toolkit, vex)

    giving.give_item(table.actor(table.companion), toolkit, mira)

    assert mira.items.get() == toolkit


def test_a_bad_value_names_its_field_and_changes_nothing(table, scene, subtests):
    for field, call in BAD_VALUES:
        with subtests.test(field), blamed_on(field):
            call(table.actor(), scene)


def test_a_row_from_another_campaign_names_its_field_and_changes_nothing(table, scene, subtests):
    scene.other = Table.lay()
    scene.stranger = scene.other.character("Stranger")
    scene.their_pack = scene.other.item(scene.stranger, catalogue="backpack")
    scene.their_talent = Talent.objects.create(character=scene.stranger, name="Duellist")

    for field, call in FROM_ANOTHER_CAMPAIGN:
        with subtests.test(field), blamed_on(field):
            call(table.actor(), scene)
