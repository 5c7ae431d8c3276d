"""A GM and two rival players, and an account of who may know what that owes nothing to `Viewer`."""

import re
from collections import defaultdict
from contextlib import contextmanager

from django.db import connection

from campaign.live import switchboard
from campaign.models import Character, Control, Member, Side
from equipment.models import Item

# With a dot, so that no random token on a page can pass for one.
MARKER = re.compile(r"Zq\.[0-9]+x")
ALL = "all"


def markers(*texts):
    return {marker for text in texts for marker in MARKER.findall(text)}


class Secrets:
    """Each marker is known to some ears: everyone's, a side's, or those of whoever plays a character."""

    def __init__(self, campaign):
        self.campaign = campaign
        self.now, self.ever = defaultdict(set), defaultdict(set)
        self.names, self.unseen = defaultdict(set), set()

    def take_stock(self):
        self.now.clear()
        for side in self.campaign.sides.all():
            self.now[ALL if side.is_party else side.id] |= markers(side.name)
            self.now[side.id] |= markers(*side.stash.values_list("name", flat=True))
        for each in self.campaign.characters.select_related("side"):
            self.names[each.id] |= markers(each.name)
            # Someone who is removed stays as hidden as they last were.
            (self.unseen.add if each.hidden else self.unseen.discard)(each.id)
            if not each.hidden:
                self.now[ALL] |= markers(each.name, each.side.name)
                sheet = markers(each.role, each.notes, *each.items.values_list("name", flat=True))
                self.now[each.id] |= sheet
                self.now[each.side_id] |= sheet
        for ear, known in self.now.items():
            self.ever[ear] |= known

    def today(self, user):
        return {marker for ear in self._ears(user) for marker in self.now[ear]}

    def history(self, user):
        """What their side or characters have ever known, less the names of those who are now hidden."""
        withheld = {name for each in self.unseen for name in self.names[each]}
        return {marker for ear in self._ears(user) for marker in self.ever[ear]} - withheld

    def _ears(self, user):
        return {ALL} | in_hand(self.campaign, user)


def in_hand(campaign, user):
    """Their side, for its stash, and the characters that they play."""
    member = Member.objects.get(campaign=campaign, user=user)
    played = Control.objects.filter(member=member, character__hidden=False)
    return {member.side_id, *played.values_list("character", flat=True)}


def rows():
    return {
        (model, row["id"]): row | {"version": None}
        for model in (Side, Character, Control, Item)
        for row in model.objects.values()
    }


@contextmanager
def only_what_they_control(campaign, user):
    member, held, before = Member.objects.get(campaign=campaign, user=user), in_hand(campaign, user), rows()
    played = {row["character_id"] for (model, _), row in before.items() if model is Control}
    yield
    after = rows()
    for model, row_id in before.keys() | after.keys():
        old, new = before.get((model, row_id)), after.get((model, row_id))
        if old == new:
            continue
        assert model is not Side
        if model is Character:
            assert row_id in held or (not old and new["side_id"] == member.side_id)
            assert not (old and new) or (old["side_id"], old["hidden"]) == (new["side_id"], new["hidden"])
        elif model is Item:
            # Either end will do: they may give a thing away, and take the gift straight back.
            assert held & {row["character_id"] or row["side_id"] for row in (old, new) if row}
        else:
            assert (old or new)["member_id"] == member.id
            if new:
                claimed = after[Character, new["character_id"]]
                assert claimed["id"] not in played
                assert (claimed["side_id"], claimed["hidden"]) == (member.side_id, False)


@contextmanager
def streams():
    """The members whose streams would hear "changed" if this were committed."""
    woken, waiting = set(), len(connection.run_on_commit)

    def overhear(execute, sql, params, *rest):
        if "pg_notify" in sql:
            woken.update(payload.split()[1] for payload in params[1])
        return execute(sql, params, *rest)

    with connection.execute_wrapper(overhear):
        yield woken
    for _, callback, _ in connection.run_on_commit[waiting:]:
        if getattr(callback, "func", None) is switchboard.ring:
            woken.update(callback.args[1])
