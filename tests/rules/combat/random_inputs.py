"""Valid inputs for any action, drawn from nothing but its declaration."""

from rules import fields
from rules.combat.inputs import Pick, Steps


def random_inputs(random, action, glance):
    """`glance` gives a new play to look at. Like a form, each input sees only those before it."""
    given = {}
    for field in action.inputs:
        play = glance()
        action.read(play, given)
        if field in action.asked(play) and (field.required or random.random() < 0.4):
            given[field.key] = _value(random, field, play)
    return given


def _value(random, field, play):
    match field:
        case Pick():
            return _among(random, list(field.options(play)), many=field.many)
        case Steps():
            steps = [dict(step) for _, step in field.options(play)]
            return random.choices(steps, k=random.randint(1, max(1, field.length(play)))) if steps else None
        case fields.Choice() | fields.Choices():
            return _among(random, list(field.options), many=isinstance(field, fields.Choices))
        case fields.Whole(low=low, high=high):
            ordinary = max(low, min(high, random.randint(0, 6)))
            return random.choice([low, high, *[ordinary] * 8])
        case fields.Flag():
            return random.random() < 0.5
        case fields.DiceField():
            return random.choice(["d6", "2d10+3"])
        case fields.Text():
            return "A lantern"
    raise TypeError(f"No way to make up a {type(field).__name__}.")


def _among(random, options, *, many):
    if not options:
        return None
    return random.sample(options, random.randint(1, len(options))) if many else random.choice(options)
