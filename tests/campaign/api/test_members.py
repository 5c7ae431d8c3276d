from tests.campaign.api.client import Api, each


def sides_of(members):
    return {member["user"]: member["side"] for member in members}


def test_an_invitation_puts_a_newcomer_on_its_side(table):
    gm, campaign = Api(table.gm), f"campaigns/{table.campaign.id}/"
    invitation = gm.create(f"{campaign}invitations/", role="player", side=table.rivals.id)

    entry = Api(table.outsider).post(f"invitations/{invitation['code']}/accept/")

    assert invitation["url"] == f"http://testserver/join/{invitation['code']}/"
    assert (entry["user"], entry["result"]["campaign"]) == ("outsider", table.campaign.id)
    assert sides_of(gm.list(f"{campaign}members/"))["outsider"] == table.rivals.id


def test_a_revoked_invitation_lets_nobody_in(table):
    gm, path = Api(table.gm), f"campaigns/{table.campaign.id}/invitations/"
    code = gm.create(path)["code"]
    assert each("code", gm.list(path)) == [code]

    gm.delete(f"invitations/{code}/")

    assert Api(table.outsider).post(f"invitations/{code}/accept/", 404)["code"] == "not_found"


def test_a_player_never_sees_an_invitation(table):
    refusal = Api(table.player).get(f"campaigns/{table.campaign.id}/invitations/", 403)

    assert refusal == {"code": "permission_denied", "detail": "Only a GM can see the invitations."}


def test_a_members_side_is_null_until_that_side_is_seen(table):
    player, path = Api(table.player), f"campaigns/{table.campaign.id}/members/"
    assert sides_of(player.list(path))["rival"] is None

    table.character(side=table.rivals)

    assert sides_of(player.list(path))["rival"] == table.rivals.id


def test_only_a_gm_changes_a_members_side(table):
    path = f"members/{table.member(table.player).id}/"

    Api(table.player).patch(path, 403, side=table.rivals.id)
    assert Api(table.gm).patch(path, side=table.rivals.id)["side"] == table.rivals.id


def test_a_removed_member_is_an_outsider(table):
    Api(table.gm).delete(f"members/{table.member(table.player).id}/")

    assert Api(table.player).list("campaigns/") == []
