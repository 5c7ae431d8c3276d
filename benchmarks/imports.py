"""Spreadsheets of 500 and 5,000 rows, added and then changed."""

from collections.abc import Iterator

from django.core.files.base import ContentFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from benchmarks import worlds
from benchmarks.figures import Timing, row
from benchmarks.server import Browser, Reply
from campaign.models import User

ROUNDS = 3
HOLDERS = 50
MOST_GROWTH = 13
SHEETS = {
    "catalogue": ("Name,Wt,Dam,Range,Fault %,Cost", "Gun {row},{weight}kg,1d10+3 E,90m,15%,{row}"),
    "items": ("Holder,Name,Wt,Dam,Fault %", "Acolyte {holder},Gun {row},{weight}kg,1d10+3 E,15%"),
}


def imports(browser: Browser, gm: User) -> Iterator[str]:
    for key in SHEETS:
        small, large = (_add_and_change(browser, gm, key, rows) for rows in (500, 5000))
        for work in small:
            ratio = large[work].median / small[work].median
            met = large[work].median < 5000 and ratio <= MOST_GROWTH
            result, target = f"{ratio:.1f} × as long as 500", "5,000 ms, about 10 ×"
            yield row(f"Import of {key}: {work} 5,000 rows", large[work], result, target, met=met)


def _add_and_change(browser: Browser, gm: User, key: str, rows: int) -> dict[str, Timing]:
    bands = [worlds.warband(gm, HOLDERS, items_each=0) for _ in range(ROUNDS)]
    return {
        work: Timing.of(_send(browser, band.id, key, rows, weight) for band in bands)
        for weight, work in enumerate(("add", "change"), 1)
    }


def _send(browser: Browser, campaign: str, key: str, rows: int, weight: int) -> Reply:
    headings, line = SHEETS[key]
    lines = [headings, *(line.format(row=n, holder=n % HOLDERS, weight=weight) for n in range(rows))]
    body = encode_multipart(BOUNDARY, {"file": ContentFile("\n".join(lines), "sheet.csv")})
    path = f"/api/v1/campaigns/{campaign}/{key}/import/"
    return browser.send("POST", path, body, {"Content-Type": MULTIPART_CONTENT})
