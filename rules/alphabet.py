"""Finding and sorting names, whatever their accents, capitals or script."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from anyascii import anyascii


def fold(text: str) -> str:
    """`Épée` is `epee`, `Straße` is `strasse`, and `Иван` is `ivan`. static/search.js has a counterpart."""
    if text.isascii():
        return text.lower()
    return "".join(map(_fold_character, unicodedata.normalize("NFC", text)))


def alphabetical(name: str) -> tuple[str, str]:
    """A key to sort by: Axe, bolas, Épée, Whip."""
    return fold(name), name


def finder(*parts: str) -> Callable[[str], bool]:
    """Tells whether a text has every one of these parts in it.

    `an` finds 安, but 安 does not find everything with an "an" in it: other scripts are typed to be found.
    """
    wanted = {fold(part) for part in parts}
    letters = {each for each in _decomposed("".join(parts)) if _is_of_another_script(each)}

    def finds(text: str) -> bool:
        if not all(map(fold(text).__contains__, wanted)):
            return False
        return not letters or letters.issubset(_decomposed(text))

    return finds


@lru_cache(maxsize=20_000)
def _fold_character(character: str) -> str:
    return anyascii(character.casefold()).lower()


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFKD", text).casefold()


def _is_of_another_script(character: str) -> bool:
    # Modifier letters include an apostrophe.
    return character.isalpha() and not unicodedata.name(character, "").startswith(("LATIN", "MODIFIER"))
