"""The rules in our own words, with what is the game's and what is ours."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files

# The shared rule that lists a game's conditions.
KNOWN_CONDITIONS = "known_conditions"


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
    # The rule is written for the default settings. For a setting's other values, what each phrase becomes.
    instead: Mapping[str, Mapping[str, Mapping[str, str]]] = field(default_factory=dict, hash=False)

    def under(self, settings: Mapping[str, object]) -> "Rule":
        """As it reads in a campaign with these settings."""
        phrases = {
            usual: changed
            for key, values in self.instead.items()
            for usual, changed in values.get(str(settings[key]).lower(), {}).items()
        }

        def reworded(text: str) -> str:
            for usual, changed in phrases.items():
                text = text.replace(usual, changed)
            return text

        return replace(
            self,
            text=reworded(self.text),
            rulings=[kept for text in self.rulings if (kept := reworded(text))],
            unverified=[kept for text in self.unverified if (kept := reworded(text))],
        )


@cache
def rules_of(game: str = "") -> dict[str, Rule]:
    """A game's own rules or, with no game named, those that hold in all of them."""
    text = files("rules").joinpath(game).joinpath("reference.toml").read_text("utf-8")
    return {key: Rule(key, **entry) for key, entry in tomllib.loads(text).items()}


@cache
def rules_in(game: str) -> dict[str, Rule]:
    """Everything that holds in a game, in reading order: its own sections, then the shared ones."""
    shared, own = rules_of(), rules_of(game)
    last = dict.fromkeys(rule.section for rule in shared.values())
    first = dict.fromkeys(rule.section for rule in own.values() if rule.section not in last)
    order = [*first, *last]
    rules = sorted((shared | own).values(), key=lambda rule: order.index(rule.section))
    return {rule.key: rule for rule in rules}


@cache
def rule_behind(game: str, action: str) -> str:
    """The key of the first rule that lists this action."""
    return next((rule.key for rule in rules_in(game).values() if action in rule.actions), "")
