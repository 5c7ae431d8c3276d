from rules.conditions import KnownCondition
from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.movement.falling import fall
from rules.dark_heresy.movement.going import RUNNING
from rules.dark_heresy.movement.moves import drop_prone, move, stand_up

CHAPTER = Chapter(
    actions=(move, stand_up, drop_prone, fall),
    conditions={RUNNING: KnownCondition("−20 to shoot at them, and +20 to hit them in melee.")},
)
