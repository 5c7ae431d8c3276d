"""What prompts carry. Nothing declares it, so it is learnt by playing."""

from itertools import islice

from tests.releases.surface.offers import listing, offer
from tests.rules.combat.random_fights import MOST_STEPS, explore


def keys_of(carried):
    """Each key, and each of its own keys."""
    nested = (
        f"{key}.{inner}" for key, value in carried.items() if isinstance(value, dict) for inner in value
    )
    return frozenset((*carried, *nested))


def kinds_of_prompt(system, steps=MOST_STEPS):
    """Gives all the kinds met so far, each time that play meets another."""
    met = {}
    for fight in islice(explore(system), steps):
        for prompt in fight.prompts:
            if (kind := (prompt.action, keys_of(prompt.carried))) not in met:
                met[kind] = {
                    "action": prompt.action,
                    "character": prompt.character,
                    "carried": prompt.carried,
                }
                yield list(met.values())


def carried_by(prompts):
    keys = {}
    for prompt in prompts:
        keys.setdefault(prompt["action"], set()).update(keys_of(prompt["carried"]))
    return offer({action: listing(sorted(each)) for action, each in keys.items()})
