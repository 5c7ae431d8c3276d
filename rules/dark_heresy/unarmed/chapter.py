from rules.conditions import KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.core import holds
from rules.dark_heresy.movement.falling import HANGING
from rules.dark_heresy.unarmed import blows, garrotes, grappling, struggles, throws, winding

CHAPTER = Chapter(
    actions=(
        grappling.grapple,
        grappling.hurt_them,
        grappling.throw_down,
        grappling.push_them,
        grappling.release_hold,
        grappling.break_free,
        grappling.take_control,
        grappling.slip_out,
        struggles.resist_grapple,
        throws.catch_yourself,
        garrotes.tighten_garrote,
        garrotes.avoid_garrote,
        winding.withstand_blow,
    ),
    conditions={HANGING: KnownCondition("Over a drop, until they climb back up.")},
    readouts=(holds.readouts,),
    turn_ends=(holds.lose_grips,),
    leaves=(holds.release,),
    evasion_terms=(blows.evasion_terms,),
    parried=(blows.parried,),
    landed=(blows.landed,),
)
