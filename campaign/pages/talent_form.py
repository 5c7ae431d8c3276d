"""The form for a talent, which suggests the game's own and says what the one typed will do."""

from contextlib import suppress
from functools import cached_property

from django.http import QueryDict

from campaign.models import Talent
from campaign.pages.fields import model_fields, modifiers_field, modifiers_so_far, modifiers_text
from campaign.pages.forms import RowForm, is_preview
from campaign.viewer import Viewer
from rules import sheet
from rules.qualities.explanations import Explanation, explain_offer, explain_talent
from rules.qualities.quality import Rated, Takes
from rules.qualities.suggestions import bracketed, for_character
from rules.qualities.wording import in_words


class TalentForm(RowForm):
    def __init__(self, data: QueryDict | None, viewer: Viewer, talent: Talent | None = None) -> None:
        self.viewer, self.lexicon = viewer, viewer.rules.lexicon
        self.picked = bool(data and is_preview(data) and data.get("add"))
        super().__init__(None if data is None else self._as_meant(data), talent)
        fields = model_fields(Talent, "name", "reminder")
        fields["name"].widget.attrs.update(autocomplete="off", placeholder="Type a few letters")
        fields["reminder"].label, fields["reminder"].widget.attrs["rows"] = "Your own reminder", 2
        if talent:
            self.initial["modifiers"] = modifiers_text(viewer.rules, talent.frozen_modifiers)
        self.add({"name": fields.pop("name")})
        self.add(fields | ({"modifiers": modifiers_field()} if viewer.is_gm else {}))
        self.remember_what_was_seen()
        self.fields["name"].widget.attrs["autofocus"] = not (self.picked and self.lacking)

    def _as_meant(self, sent: QueryDict) -> QueryDict:
        """A suggestion becomes the name. On saving, the rating or the kind goes into its brackets."""
        data = sent.copy()
        if self.picked:
            data["name"], data["bracket"] = sent.get("add", ""), ""
        elif not is_preview(sent) and "name" in sent:
            data["name"] = self._in_full(sent.get("name", ""), sent.get("bracket", ""))
        return data

    def _in_full(self, name: str, bracket: str) -> str:
        if (rated := self._lacking(name)) and (text := bracket.strip("() ")):
            with suppress(ValueError):
                bracketed(rated.quality, text)
                return f"{name.strip()} ({text})"
        return name

    def _lacking(self, name: str) -> Rated | None:
        rated = self.lexicon.talent(name)
        return rated if rated and rated.quality.takes != Takes.NOTHING and rated.word == rated.key else None

    def clean(self) -> None:
        super().clean()
        try:
            if self.lacking:
                bracketed(self.lacking.quality, self.data.get("bracket", ""))
        except ValueError as error:
            self.add_error("name", str(error))

    @property
    def typed(self) -> str:
        return self.as_typed("name") or ""

    @property
    def lacking(self) -> Rated | None:
        """The talent that was named, if it has brackets still to fill."""
        return self._lacking(self.typed)

    @cached_property
    def suggestions(self) -> list[Explanation]:
        named = self.lexicon.talent(self.typed)
        others = (
            each for each in for_character(self.lexicon, self.typed) if not named or each.key != named.key
        )
        return [] if self.picked else [explain_offer(self.lexicon, each) for each in others]

    @cached_property
    def foreseen(self) -> Explanation | None:
        return explain_talent(self.lexicon, self._talent) if self.typed else None

    @property
    def effects(self) -> list[str]:
        """What the app will do by itself, as far as data says it."""
        rated, targets = self.lexicon.of_talent(self._talent), self.viewer.rules.modifier_targets
        lines = in_words(rated.quality, self.lexicon) if rated and rated.quality.reminder else []
        return [*lines, *(each.describe(targets) for each in self._talent.modifiers)]

    @cached_property
    def _talent(self) -> sheet.Talent:
        stored = self.row.frozen_modifiers if isinstance(self.row, Talent) else ()
        modifiers = modifiers_so_far(self.viewer.rules, self.as_typed("modifiers"), stored)
        return sheet.Talent(self._in_full(self.typed, self.data.get("bracket", "")), modifiers)
