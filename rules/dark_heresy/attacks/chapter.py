from rules.conditions import KnownCondition
from rules.dark_heresy.attacks import (
    aiming,
    attacking,
    blasts,
    handling,
    impacts,
    jams,
    landing,
    melee,
    pinning,
    recharging,
    spraying,
    strays,
)
from rules.dark_heresy.attacks.evasion import ALL_OUT
from rules.dark_heresy.attacks.suppressing import suppressive_fire
from rules.dark_heresy.chapter import Chapter

CHAPTER = Chapter(
    actions=(
        attacking.attack,
        melee.charge,
        suppressive_fire,
        spraying.spray,
        aiming.aim,
        handling.reload,
        jams.clear_jam,
        handling.pick_up,
        landing.evade,
        landing.roll_damage,
        landing.avoid_fire,
        melee.opportunity_attack,
        jams.overheat,
        strays.stray_blast,
        pinning.resist_pinning,
        spraying.avoid_spray,
    ),
    conditions={
        aiming.AIMING: KnownCondition("A bonus to their next attack, unless they evade first."),
        ALL_OUT: KnownCondition("Cannot evade."),
    },
    settings=(strays.FRIENDLY_FIRE, impacts.DEGREES_FOR_A_DIE),
    rolled=(blasts.numbered,),
    readouts=(recharging.readouts,),
    dealt=(spraying.jam_on_a_nine,),
    turn_starts=(pinning.forget_old_shots,),
    turn_ends=(pinning.offer_recovery,),
)
