"""Help with typing real dice."""

import json

from django import template

from rules.called_dice import each_die, two_readings
from rules.dice import Need

register = template.Library()
register.filter(each_die)


@register.filter
def readings(need: Need) -> str:
    """For the script that shows one under the box. Empty if nothing typed could be misread."""
    found = two_readings(need)
    return json.dumps(found) if found else ""
