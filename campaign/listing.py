"""Long lists that Python searches and sorts, since the two databases disagree about every letter beyond Z."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar, overload

from django.db.models import Model, QuerySet

from rules.alphabet import alphabetical

M = TypeVar("M", bound=Model)


class Listing(Sequence[M]):
    """The rows with these ids, in this order. Only the page that is asked for is loaded."""

    def __init__(self, rows: QuerySet[M], ids: Iterable[str]) -> None:
        self._rows, self.ids = rows, list(ids)

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[M]:
        return iter(self[:])

    @overload
    def __getitem__(self, place: int) -> M: ...
    @overload
    def __getitem__(self, place: slice) -> list[M]: ...
    def __getitem__(self, place: int | slice) -> M | list[M]:
        if isinstance(place, int):
            return self._rows.get(pk=self.ids[place])
        loaded = self._rows.order_by().in_bulk(self.ids[place])
        # One may have been deleted since the ids were read.
        return [loaded[each] for each in self.ids[place] if each in loaded]


def by_name(rows: QuerySet[M], names: Iterable[tuple[str, str]]) -> Listing[M]:
    """`names` has the id and name of each row to list. Namesakes go by id, so that pages never overlap."""
    ordered = sorted((*alphabetical(name), row_id) for row_id, name in names)
    return Listing(rows, (each[-1] for each in ordered))
