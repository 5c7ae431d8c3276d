from django.db.models import Q, QuerySet

from equipment.models import CatalogueEntry

MAX_WORDS = 10


def search(entries: QuerySet[CatalogueEntry], text: str) -> QuerySet[CatalogueEntry]:
    """Every word has to be somewhere in the name, slug or traits."""
    for word in text.split()[:MAX_WORDS]:
        entries = entries.filter(
            Q(name__icontains=word) | Q(slug__icontains=word) | Q(traits__icontains=word)
        )
    return entries
