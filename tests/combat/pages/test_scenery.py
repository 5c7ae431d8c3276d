import pytest


@pytest.mark.parametrize("page", ["tracker", "table-view", "sheet"])
@pytest.mark.parametrize(
    ("mode", "words", "parts"), [("active", "head, right arm, left arm", 3), ("full", "nothing", 0)]
)
def test_a_figure_shows_what_cover_leaves_exposed(fight, encounter, player, page, mode, words, parts):
    fight.act(fight.player, "Kael", "take_cover", mode=mode)

    html = player.visit(page, fight.ids["Kael"] if page == "sheet" else encounter).html

    figure = html.split('<svg class="body"')[1].split("</svg>")[0]
    assert f'aria-label="Exposed: {words}"' in figure
    assert figure.count('class="exposed"') == parts


@pytest.mark.parametrize("page", ["tracker", "table-view"])
def test_the_encounter_s_cover_is_listed_with_those_who_can_be_seen_behind_it(fight, encounter, player, page):
    fight.act(fight.gm, "Kael", "add_cover", name="<b>Pew", behind=[fight.ids["Lurker"], fight.ids["Vex"]])

    shown = player.visit(page, encounter)

    assert "<b>Pew Light cover · armour 4 · +10 to evade Vex" in shown.text
    assert "Lurker" not in shown.html
