from rules.conditions import KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.core import pairs
from rules.dark_heresy.costs import DEFENSIVE_STANCE
from rules.dark_heresy.engagement import footwork, intercepting

CHAPTER = Chapter(
    actions=(
        footwork.disengage,
        footwork.engaged_move,
        footwork.keep_at_reach,
        footwork.tumble_clear,
        footwork.defensive_stance,
        intercepting.intercept,
    ),
    conditions={
        DEFENSIVE_STANCE: KnownCondition(
            "−20 to hit in melee, one more Reaction, and engages whoever comes within 1 m."
        )
    },
    readouts=(pairs.readouts,),
    turn_ends=(pairs.drop_the_fallen, pairs.lapse),
    leaves=(pairs.forget,),
)
