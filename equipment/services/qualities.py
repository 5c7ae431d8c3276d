"""A campaign's own qualities. Gear and talents know one only by its name, and stay as they are written."""

from campaign.journal import Change, service
from campaign.models import Campaign, HouseQuality
from campaign.services.edits import Values
from equipment.bearers import bearers, listed
from rules.audience import EVERYONE, GM_ONLY
from rules.qualities.drafts import Draft, draft
from rules.qualities.quality import WRITTEN
from rules.qualities.writing import write_quality


def draft_quality(campaign: Campaign, values: Values, row: HouseQuality | None = None) -> Draft:
    """What saving these values would come to. It changes nothing."""
    others = [each.frozen(campaign.system) for each in campaign.qualities.all() if each != row]
    return draft({**(row.written if row else {}), **values}, campaign.rules.own_lexicon(), others)


@service("quality.add")
def add_quality(change: Change, values: Values) -> None:
    change.viewer.require_gm("write a quality")
    HouseQuality.limit.check(change.campaign.qualities.count() + 1)
    drafted = draft_quality(change.campaign, values)
    row = HouseQuality(campaign=change.campaign, **write_quality(drafted.finished()))
    # What has the game's own may be written with a rating that this one does not take.
    had_it = bearers_of(change.campaign, row) if drafted.replaces else set()
    change.create(row)
    left_behind = had_it and had_it - bearers_of(change.campaign, row)
    _tell(change, f"A new quality: {row}.{_replacing(drafted)}", row.name, left_behind)
    _note_what_it_does(change, drafted)
    change.result = {"id": row.id}


@service("quality.edit")
def edit_quality(change: Change, row: HouseQuality, values: Values, version: int | None = None) -> None:
    change.viewer.require_gm("edit a quality")
    change.check_version(row, version)
    drafted, name = draft_quality(change.campaign, values, row), row.name
    written, had_it = write_quality(drafted.finished()), bearers_of(change.campaign, row)
    if not change.update(row, **written):
        return
    # Its parts were checked together, so an earlier change to one cannot be undone alone.
    change.rely_on(row, *(each for each in WRITTEN if each != "name"))
    renamed = f"is renamed {row}.{_replacing(drafted)}"
    news = f"The quality {name} {'is edited.' if row.name == name else renamed}"
    _tell(change, news, name, had_it - bearers_of(change.campaign, row))
    _note_what_it_does(change, drafted)


@service("quality.delete")
def delete_quality(change: Change, row: HouseQuality) -> None:
    change.viewer.require_gm("delete a quality")
    had_it = bearers_of(change.campaign, row)
    change.delete(row)
    _tell(change, f"The quality {row} is deleted.", row.name, had_it)


def bearers_of(campaign: Campaign, row: HouseQuality) -> set[str]:
    lexicon = campaign.rules.lexicon
    quality = row.frozen(campaign.system)
    return bearers(campaign, lexicon, (lexicon.namesake(quality) or quality).key)


def _replacing(drafted: Draft) -> str:
    return f" It takes the place of the game’s {drafted.replaces.name}." if drafted.replaces else ""


def _tell(change: Change, news: str, name: str, left_behind: set[str]) -> None:
    if left_behind:
        now = change.campaign.rules.lexicon.meant(name)
        fate = "The game’s own now counts for" if now and not now.quality.house else "It no longer counts for"
        change.tell(f"{news} {fate} {listed(left_behind)}.", GM_ONLY)
    change.tell(news)


def _note_what_it_does(change: Change, drafted: Draft) -> None:
    for sentence in drafted.words.values():
        change.note(sentence, EVERYONE)
