from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.cover import showing
from rules.dark_heresy.cover.placing import add_cover, damage_cover, make_cover, remove_cover
from rules.dark_heresy.cover.shelter import COVER_IN_MELEE
from rules.dark_heresy.cover.taking import duck, lean_out, take_cover
from rules.dark_heresy.cover.vehicles import add_vehicle, board_vehicle, jink

CHAPTER = Chapter(
    actions=(
        take_cover,
        duck,
        lean_out,
        make_cover,
        board_vehicle,
        jink,
        add_cover,
        add_vehicle,
        damage_cover,
        remove_cover,
    ),
    settings=(COVER_IN_MELEE,),
    readouts=(showing.readouts,),
    fixtures=(showing.fixtures,),
)
