from rules.conditions import KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.costs import HOLDING
from rules.dark_heresy.timing import burning, holding, overwatch, spending

CHAPTER = Chapter(
    actions=(
        holding.hold_action,
        overwatch.overwatch,
        overwatch.fire_overwatch,
        burning.burn,
        burning.act_on_fire,
        burning.put_out_fire,
        burning.help_put_out_fire,
        spending.use_mechadendrite,
        spending.other_action,
    ),
    conditions={
        HOLDING: KnownCondition("May take the held action on anyone’s turn, until their own."),
        overwatch.ON_OVERWATCH: KnownCondition("May fire into their zone on anyone’s turn."),
    },
    readouts=(holding.readouts, overwatch.readouts, spending.readouts),
    turn_starts=(burning.start_burning,),
    turn_ends=(burning.forget_helpers,),
)
