"""Talents and traits: a name, and whatever modifiers the GM gives it."""

from campaign.errors import Conflict
from campaign.journal import Change, service
from campaign.models import Character, Talent
from campaign.services.edits import Values, edit, with_modifiers

GM_FIELDS = ("modifiers",)
MAX_TALENTS = 200


@service("talent.add")
def add_talent(change: Change, character: Character, values: Values) -> None:
    change.viewer.require_control(character)
    change.keep_for_gm(values, GM_FIELDS)
    if character.talents.count() >= MAX_TALENTS:
        raise Conflict(f"A character can have at most {MAX_TALENTS} talents.")
    talent = change.create(Talent(character=character, **with_modifiers(change, values)))
    change.tell(f"{character} gains {talent}.", character.audience, character)
    change.result = {"id": talent.id}


@service("talent.edit")
def edit_talent(change: Change, talent: Talent, values: Values, version: int | None = None) -> None:
    character = talent.character
    change.viewer.require_control(character)
    change.keep_for_gm(values, GM_FIELDS)
    change.check_version(talent, version)
    if edit(change, talent, with_modifiers(change, values)):
        change.tell(f"{character}’s {talent} is edited.", character.audience, character)


@service("talent.remove")
def remove_talent(change: Change, talent: Talent) -> None:
    character = talent.character
    change.viewer.require_control(character)
    change.delete(talent)
    change.tell(f"{character} loses {talent}.", character.audience, character)
