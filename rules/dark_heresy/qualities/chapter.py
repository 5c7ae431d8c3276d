from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.qualities import (
    bracing,
    corrosion,
    frenzy,
    gunplay,
    lingering,
    parrying,
    precision,
    snares,
    stuns,
    swordplay,
    training,
    vengeance,
)

_BEFORE_A_HIT = (training, bracing, gunplay, swordplay, precision, parrying, frenzy)
_AFTER_A_HIT = (corrosion, lingering, snares, stuns, vengeance)

CHAPTER = Chapter.joined(*(each.CHAPTER for each in (*_BEFORE_A_HIT, *_AFTER_A_HIT)))
