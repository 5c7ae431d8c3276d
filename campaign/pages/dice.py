"""The boxes that real dice are typed into: one for each roll so far, and three for counting a pool."""

from typing import Any

from django.http import QueryDict

from rules.called_dice import CalledDice, pool_call

POOL_COUNTS = ("icons", "sixes", "wrath_die")


def calls_in(data: QueryDict) -> list[str]:
    calls = [call.strip() for call in data.getlist("call")]
    if calls and any(counted := _counted(data).values()):
        calls[-1] = pool_call(*counted)
    while calls and not calls[-1]:
        calls.pop()
    return calls


def rolls_so_far(data: QueryDict, dice: CalledDice, calls: list[str]) -> dict[str, Any]:
    """A pool's count goes back in the boxes that it was typed in, unless a later roll now needs them."""
    counted = _counted(data)
    if any(counted.values()) and len(dice.asked) == len(calls):
        return {"rolls": list(zip(dice.asked, [*calls[:-1], ""], strict=False)), "counted": counted}
    return {"rolls": list(zip(dice.asked, [*calls, ""], strict=False))}


def _counted(data: QueryDict) -> dict[str, str]:
    return {name: data.get(name, "") for name in POOL_COUNTS}
