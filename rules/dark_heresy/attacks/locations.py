"""Where each hit lands."""

# The highest number for each location, once the attack roll's digits are swapped.
TABLE = {"head": 10, "right_arm": 20, "left_arm": 30, "body": 70, "right_leg": 85, "left_leg": 100}
# The second hit onwards, by where the first landed. The last repeats.
FURTHER_HITS = {
    "head": ("head", "arm", "body", "arm", "body"),
    "arm": ("arm", "body", "head", "body", "arm"),
    "body": ("body", "arm", "head", "arm", "body"),
    "leg": ("leg", "body", "arm", "head", "body"),
}


def location_of(roll: int) -> str:
    tens, units = divmod(roll % 100, 10)
    swapped = 10 * units + tens or 100
    return next(location for location, highest in TABLE.items() if swapped <= highest)


def spread(first: str, hits: int) -> list[str]:
    """Limbs are on the side of the first hit, or on the right if that had no side."""
    side, _, part = first.rpartition("_")
    order = FURTHER_HITS[part]
    further = (order[min(number, len(order) - 1)] for number in range(hits - 1))
    sided = (f"{side or 'right'}_{each}" if each in ("arm", "leg") else each for each in further)
    return [first, *sided][:hits]
