from rules.conditions import KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.core.holds import SNARED
from rules.dark_heresy.psychic import aetheroscope, casting, crushing, implements, resisting, upkeep, wards
from rules.dark_heresy.psychic.focus import PUSHING

CHAPTER = Chapter(
    actions=(
        upkeep.sustain_power,
        casting.cast,
        upkeep.release_power,
        aetheroscope.read_aetheroscope,
        implements.channel_force,
        implements.resist_force,
        resisting.resist_power,
        resisting.resist_chill,
        crushing.resist_crush,
        crushing.make_helpless,
    ),
    conditions={
        SNARED: KnownCondition("Cannot move until they escape the weapon, or the psyker lets go.", binds=True)
    },
    settings=(PUSHING,),
    readouts=(upkeep.readouts,),
    turn_ends=(upkeep.turn_ends,),
    leaves=(upkeep.leaves,),
    screens=(wards.past_dome,),
    soak=(wards.shield_terms,),
    dealt=(implements.dealt,),
)
