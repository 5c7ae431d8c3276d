from tests.campaign.api.client import Api
from tests.cast import Table


def test_the_odds_of_a_requisition_follow_influence_and_availability(db):
    table = Table.lay("dark_heresy")
    kael = table.character(stats={"inf": 45})

    # A rose box is scarce, which is −10.
    answer = Api(table.gm).get(f"characters/{kael.id}/requisition/odds/?catalogue=rose-box")

    assert {each["modifier"]: each["odds"] for each in answer["chances"]}[0] == "7/20"
