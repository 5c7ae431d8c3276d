from tests.campaign.api.client import each


def test_the_table_view_leaves_out_the_hidden_even_for_the_gm(under_way):
    under_way.hide("Vex")

    shown = under_way.gm.get(f"{under_way.url}table/")

    assert each("name", shown["encounter"]["combatants"]) == ["Kael", "Mira"]
    assert "Vex" not in str(shown)


def test_an_encounter_stays_off_it_until_it_starts(fight):
    assert fight.gm.get(f"{fight.url}table/")["encounter"] is None
