"""The rules in our own words, with what is the game's and what is ours."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Rule:
    key: str
    title: str
    section: str
    text: str
    # Our decisions, where the published rule is silent or unclear.
    rulings: Sequence[str] = ()
    # Base-game figures that we could not confirm.
    unverified: Sequence[str] = ()
    # The keys of the settings that change it, and the names of the actions that play it.
    settings: Sequence[str] = ()
    actions: Sequence[str] = ()


@cache
def rules_of(game: str = "") -> dict[str, Rule]:
    """A game's own rules or, with no game named, those that hold in all of them."""
    text = files("rules").joinpath(game).joinpath("reference.toml").read_text("utf-8")
    return {key: Rule(key, **entry) for key, entry in tomllib.loads(text).items()}
