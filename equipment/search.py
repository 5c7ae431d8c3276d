"""Finding things in the catalogue."""

import json
from functools import cache

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaign.listing import Listing, by_name
from equipment.models import CatalogueEntry
from rules.alphabet import finder

MAX_WORDS = 10


def browse(entries: QuerySet[CatalogueEntry], text: str = "") -> Listing[CatalogueEntry]:
    """In alphabetical order. Every word has to be somewhere in the name, slug or traits."""
    if not (words := text.split()[:MAX_WORDS]):
        return by_name(entries, entries.order_by().values_list("id", "name"))
    finds = finder(*words)
    # Most entries share their traits with others, and decoding each list afresh would double the time.
    traits_in = cache(lambda stored: " ".join(json.loads(stored)))
    every = entries.order_by().values_list("id", "name", "slug", Cast("traits", TextField()))
    found = ((key, name) for key, name, slug, traits in every if finds(f"{name} {slug} {traits_in(traits)}"))
    return by_name(entries, found)


def search(entries: QuerySet[CatalogueEntry], text: str) -> QuerySet[CatalogueEntry]:
    """What `browse` finds, to be filtered further."""
    return entries.filter(id__in=browse(entries, text).ids)
