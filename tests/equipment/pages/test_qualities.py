import pytest

from campaign.models import Campaign
from campaign.viewer import Viewer
from equipment.pages.qualities.form import QualityForm, typed_from
from equipment.services.qualities import add_quality, edit_quality
from rules.qualities.reading import read_quality
from rules.qualities.wording import in_words
from rules.qualities.writing import write_quality
from tests.visitor import GAMES, Visitor, address, nothing_changes

PLUS_TWO = {"name": "Well honed", "lines-0-amount.constant": "+2", "lines-0-target": "damage"}


@pytest.mark.parametrize("game", GAMES)
def test_any_of_a_games_qualities_goes_through_the_form_unchanged(db, game):
    viewer = Viewer(Campaign(system=game), is_gm=True)
    lexicon = viewer.rules.lexicon

    def meaning(quality):
        """A name may come back in another spelling."""
        named = (grant.word for grant in quality.grants), (check.argument for check in quality.checks)
        return in_words(quality, lexicon), [lexicon.key(each) for names in named for each in names]

    for quality in (each for each in lexicon.qualities.values() if each.lines or each.riders or each.grants):
        form = QualityForm(typed_from(write_quality(quality), lexicon), viewer)
        again = read_quality(form.written, lexicon.vocabulary)

        assert meaning(again) == meaning(quality)
        assert (again.takes, again.usual_rating) == (quality.takes, quality.usual_rating)


def test_a_dead_part_is_pointed_out_as_it_is_typed_and_refused_with_nothing_lost(table):
    form = Visitor(table.gm).visit("add-quality", table.campaign)
    typed = PLUS_TWO | {"lines-0-when-0-check": "melee"}
    more = form.submit(typed, preview="fields", add_row="lines-0-when").values
    dead = {**more, "lines-0-when-1-check": "ranged"}

    with nothing_changes():
        assert "+2 damage when it is a melee attack." in form.submit(typed, preview="words").text
        assert "never all be true" in form.submit(dead, preview="words").errors["lines-0"]
        refused = form.submit(dead)

    assert (refused.status, refused.values["lines-0-amount.constant"]) == (400, ["+2"])
    refused.save({"lines-0-when-1-joint": "or"})
    assert table.campaign.qualities.get().lines == [
        {"target": "damage", "amount": 2, "when": ["melee or ranged"]}
    ]


def test_a_link_fills_in_the_name_and_sort_and_a_blank_row_is_ignored(table):
    gm = Visitor(table.gm)
    form = gm.go(f"{address('add-quality', table.campaign)}?name=Lucky&sort=talent")

    assert list(form.submit().errors) == ["reminder"]
    listing = form.save(reminder="Rerolls a die.").onward()

    assert "Lucky Reminder Talent Rerolls a die." in listing.text
    player = Visitor(table.player)
    assert "Lucky" in player.go(f"{listing.path}?search=reroll&mark=reminder").text
    assert "Lucky" not in player.go(f"{listing.path}?sort=weapon").text


def test_someone_elses_edit_is_shown_before_it_is_written_over(table):
    add_quality(table.actor(), {"name": "Loud", "sort": "weapon", "reminder": "Bang."})
    row = table.campaign.qualities.get()
    form = Visitor(table.gm).visit("edit-quality", row)
    edit_quality(table.actor(), row, {"reminder": "Boom."})

    refused = form.submit(reminder="Crack.")

    assert (refused.status, refused.values["reminder"]) == (409, ["Crack."])
    assert "Boom." in refused.text
    refused.save()
    assert table.campaign.qualities.get().reminder == "Crack."
