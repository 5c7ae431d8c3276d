"""Importing an archive as a new campaign. If anything is wrong with it, nothing is kept."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.models import Campaign, Entry, FormerPlayer, Member, Mention, Picture, Role, Row, User
from campaign.models.base import ID_LENGTH, new_id
from campaign.models.campaigns import DELETED_KEPT_FOR
from campaign.services.deletion import purge
from campaign.viewer import Viewer
from equipment.models import Item
from quartermaster.archive import checks
from quartermaster.archive.layout import (
    CAMPAIGN,
    FORMAT,
    FORMAT_VERSION,
    KEY,
    LOG,
    TABLES,
    Column,
    Document,
    Progress,
    Table,
    renamed,
    unwatched,
)
from quartermaster.archive.pouring import pour
from quartermaster.archive.shapes import (
    LOG_SHAPES,
    PLAYER_SHAPE,
    at,
    check_columns_storable,
    check_shape,
    check_storable,
    column_value,
)
from rules.errors import Invalid

HEADING = ("format", "format_version", "exported_at", "campaign", "players")
BATCH = 500


class Packed(str):
    """A log entry as JSON, in a tenth of the memory that its lists and objects would take."""


def parse_packed(content: bytes) -> Document:
    """Only for importing."""

    def pack(row: Document) -> Document:
        is_an_entry = "summaries" in row and str(row.get("id")).startswith(f"@{LOG.name}/")
        return (
            {"id": row["id"], "packed": Packed(json.dumps(row, separators=(",", ":")))}
            if is_an_entry
            else row
        )

    return parse(content, pack)


def parse(content: bytes, each_object: Callable[[Document], Document] | None = None) -> Document:
    try:
        archive = json.loads(content, object_hook=each_object)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Invalid({"archive": f"It is cut off, or is not JSON, at {place}."}) from None
    except (ValueError, RecursionError):
        raise Invalid({"archive": "It is not JSON that Quartermaster wrote."}) from None
    if not isinstance(archive, dict):
        raise Invalid({"archive": "It is not a Quartermaster campaign archive."})
    return archive


def import_archive(gm: User, archive: Document, pictures: Mapping[str, bytes] | None = None) -> Viewer:
    """`pictures` has the content of those that it lists, by their ids in it."""
    with staged(archive, pictures) as campaign:
        return hand_over(campaign, gm)


@contextmanager
def staged(
    archive: Document,
    pictures: Mapping[str, bytes] | None = None,
    progress: Progress = unwatched,
) -> Iterator[Campaign]:
    """Stores it a little at a time, so that nobody's game waits. It is removed unless it is handed over."""
    _check_heading(archive)
    reader = Reader(archive, pictures)
    campaign = reader.campaign
    # Until then it counts as deleted, so the housekeeping clears one that a crash has left.
    campaign.deleted_at = timezone.now() - DELETED_KEPT_FOR + timedelta(days=1)
    campaign.save(force_insert=True)
    try:
        rows = _store_all(reader, progress)
        checks.check_together(Viewer(campaign, is_gm=True), rows)
        yield campaign
    finally:
        if Campaign.objects.filter(id=campaign.id, deleted_at__isnull=False).exists():
            purge(campaign)


def hand_over(campaign: Campaign, gm: User) -> Viewer:
    with transaction.atomic():
        campaign.deleted_at = None
        campaign.save(update_fields=["deleted_at"])
        return Viewer.of(Member.objects.create(campaign=campaign, user=gm, role=Role.GM))


def _store_all(reader: "Reader", progress: Progress) -> dict[str, list[Row]]:
    """Gives all but the log."""
    kept: dict[str, list[Row]] = {table.name: [] for table in TABLES}
    done = 0
    for table in TABLES:
        rows, waiting = reader.rows(table), []
        while batch := list(islice(rows, BATCH)):
            # What is packed or fitted can come before its host, so goes in last.
            waiting += [each for each in batch if _is_hosted(each)]
            _store(table, [each for each in batch if not _is_hosted(each)], reader.mentions)
            kept[table.name] += batch if table is not LOG else ()
            progress(done := done + len(batch), reader.row_count)
        _store(table, waiting, reader.mentions)
    FormerPlayer.objects.bulk_create(list(reader.players()))
    return kept


def _is_hosted(row: Row) -> bool:
    return isinstance(row, Item) and bool(row.container_id or row.fitted_to_id)


def _check_heading(archive: Document) -> None:
    version = archive.get("format_version")
    if type(version) is not int or version < 1 or archive.get("format") != FORMAT:
        raise Invalid({"format_version": "This is not a Quartermaster campaign archive."})
    if version > FORMAT_VERSION:
        raise Invalid(
            {"format_version": "A later version of Quartermaster wrote this. Upgrade to import it."}
        )
    if unknown := archive.keys() - {*HEADING, *(table.name for table in TABLES)}:
        raise Invalid({"archive": f"It has a part that is unknown here: {min(unknown)[:40]!r}."})


def _store(table: Table, rows: list[Row], mentions: list[Mention]) -> None:
    if not rows:
        return
    try:
        with transaction.atomic():
            if table is LOG:
                pour(Entry, rows)
                pour(Mention, mentions)
            else:
                table.model._base_manager.bulk_create(rows, BATCH)
        mentions.clear()
    except IntegrityError:
        raise Invalid({table.name: "Two of these clash, or one contradicts itself."}) from None


class Reader:
    def __init__(self, archive: Document, pictures: Mapping[str, bytes] | None = None) -> None:
        self._archive, self._pictures = archive, pictures or {}
        self._ids_by_model = {table.model: self._new_ids(table) for table in TABLES}
        self._ids = {key: new for ids in self._ids_by_model.values() for key, new in ids.items()}
        self.row_count = len(self._ids)
        self.mentions: list[Mention] = []
        with at("campaign"):
            self.campaign = Campaign(**self._values(CAMPAIGN, archive.get("campaign")))
            checks.clean_campaign(self.campaign)
        self._rules = self.campaign.rules

    def rows(self, table: Table) -> Iterator[Row]:
        in_campaign = {"campaign": self.campaign} if table.path == "campaign" else {}
        for place, written in enumerate(self._archive.get(table.name, ())):
            with at(f"{table.name}[{place}]"):
                packed = written.get("packed")
                own = json.loads(packed) if isinstance(packed, Packed) else dict(written)
                del own["id"]
                mentions = own.pop("mentions", {}) if table is LOG else {}
                secrets = own.pop("removed_hidden", []) if table is LOG else []
                row = table.model(id=self._ids[written["id"]], **in_campaign, **self._values(table, own))
                if isinstance(row, Entry):
                    self._finish_entry(row, place, mentions, secrets)
                if isinstance(row, Picture):
                    row.content = self._pictures.get(written["id"], b"")
                checks.clean_row(self._rules, row)
            yield row

    def players(self) -> Iterator[FormerPlayer]:
        listed, known = self._archive.get("players", []), self._ids
        with at("players"):
            check_storable(listed)
            check_shape(listed, [PLAYER_SHAPE])
            checks.check_count("players", len(listed))
        for place, (player, row_id) in enumerate(zip(listed, _ascending_ids(len(listed)), strict=True)):
            with at(f"players[{place}]"):
                if not all(each in known for each in filter(None, [player["side"], *player["characters"]])):
                    raise ValueError("The archive has no such side or character.")
                former = FormerPlayer(
                    id=row_id,
                    campaign=self.campaign,
                    name=player["name"],
                    side_id=known.get(player["side"], ""),
                    character_ids=[known[each] for each in player["characters"] if each],
                )
                former.clean_fields(exclude=["campaign"])
            yield former

    def _new_ids(self, table: Table) -> dict[str, str]:
        rows = self._archive.get(table.name, [])
        with at(table.name):
            check_shape(rows, [dict])
            checks.check_count(table.name, len(rows))
        ids: dict[str, str] = {}
        for place, (row, new) in enumerate(zip(rows, _ascending_ids(len(rows)), strict=True)):
            key = row.get("id")
            if (
                not (isinstance(key, str) and KEY.fullmatch(key) and key.startswith(f"@{table.name}/"))
                or key in ids
            ):
                raise Invalid(
                    {f"{table.name}[{place}].id": f"Give each its own id, such as {table.key(place)}."}
                )
            ids[key] = new
        return ids

    def _values(self, table: Table, written: Any) -> dict[str, Any]:
        """A column that is left out takes its default, so that an older archive still opens."""
        check_shape(written, dict)
        if unknown := written.keys() - table.columns.keys():
            raise ValueError(f"It has a field that is unknown here: {min(unknown)[:40]!r}.")
        check_columns_storable(written)
        naming = {name: written[name] for name in table.naming if name in written}
        written, values = written | renamed(naming, KEY, self._ids), {}
        for name, column in table.columns.items():
            if name in written or not (column.has_default() or column.blank or column.null):
                with at(name):
                    values[column.attname] = self._value(table, column, written.get(name))
        return values

    def _value(self, table: Table, column: Column, value: Any) -> Any:
        if column.is_relation and value is not None:
            ids = self._ids_by_model[column.related_model]  # type: ignore[index]
            if not isinstance(value, str) or value not in ids:
                raise ValueError("The archive has no such row.")
            return ids[value]
        if table is LOG and column.name in LOG_SHAPES:
            check_shape(value, LOG_SHAPES[column.name])
        return column_value(column, value)

    def _finish_entry(self, entry: Entry, place: int, mentions: Any, secrets: Any) -> None:
        entry.number = place + 1
        entry.audience = " ".join(sorted({ear for each in entry.summaries for ear in each["audience"]}))
        with at("removed_hidden"):
            check_shape(secrets, LOG_SHAPES["removed_hidden"])
        # Release 0.1 kept no such list.
        told_nobody = entry.kind == "character.delete" and not entry.audience and not entry.undone
        with at("mentions"):
            check_storable(mentions)
            check_shape(mentions, LOG_SHAPES["mentions"])
            for key, named in mentions.items():
                if len(subject := self._ids.get(key, key)) > ID_LENGTH:
                    raise ValueError("The archive has no such row.")
                secret = key not in self._ids and (told_nobody or key in secrets)
                self.mentions.append(
                    Mention(entry_id=entry.id, subject=subject, named=named, removed_hidden=secret)
                )


def _ascending_ids(count: int) -> list[str]:
    """Rows that were made at the same instant are listed by id, and so keep their order."""
    return sorted(new_id() for _ in range(count))
