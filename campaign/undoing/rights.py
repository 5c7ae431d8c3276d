"""An undo needs the rights that its change would need today."""

from collections.abc import Container
from functools import cached_property

from campaign.models import Character, Entry, Side
from campaign.viewer import Viewer

# The characters and sides that a player had to control, and those whose sheet or stash they had to see.
Rights = dict[str, list[str]]
# Among them if the change used dice again that the app or someone else had rolled.
BORROWED_DICE = "dice"


class Requester(Viewer):
    """The viewer inside a change, who keeps a list of the rights that it called on."""

    @cached_property
    def _used(self) -> dict[str, set[str]]:
        return {"controls": set(), "sees": set()}

    @property
    def rights_used(self) -> Rights | None:
        """None for a GM: what they did may need nothing less."""
        return None if self.is_gm else {right: sorted(ids) for right, ids in self._used.items()}

    def use(self, rights: Rights | None) -> None:
        for right, ids in (rights or {}).items():
            self._used.setdefault(right, set()).update(ids)

    def controls(self, holder: Character | Side) -> bool:
        if allowed := super().controls(holder):
            self._used["controls"].add(holder.id)
        return allowed

    def require_sight(self, holder: Character | Side) -> None:
        super().require_sight(holder)
        self._used["sees"].add(holder.id)


def missing_right(viewer: Viewer, entry: Entry, hidden: Container[str]) -> str:
    """Why this viewer has no right to undo it; empty if they have. `hidden` is whom they may not know of."""
    if viewer.is_gm:
        return ""
    if not viewer.user or entry.user_id != viewer.user.id:
        return "Only a GM can undo what someone else did."
    if entry.server_rolled:
        return "The app rolled for this, so only a GM can undo it."
    if BORROWED_DICE in (entry.rights or {}):
        return "That used dice that you did not roll, so only a GM can undo it."
    vanished = any(each in hidden and not was_hidden for each, was_hidden in entry.characters.items())
    if vanished or not _still_held(viewer, entry.rights):
        return "You could not make that change today, so only a GM can undo it."
    return ""


def _still_held(viewer: Viewer, rights: Rights | None) -> bool:
    if rights is None or not viewer.ears.issuperset(rights["controls"]):
        return False
    return all(each in viewer.ears or each in viewer.side_mate_ids for each in rights["sees"])
