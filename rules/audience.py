"""Who may read something: a set of side and character ids. The GM reads everything."""

Audience = frozenset[str]

EVERYONE: Audience = frozenset({"*"})
GM_ONLY: Audience = frozenset()
