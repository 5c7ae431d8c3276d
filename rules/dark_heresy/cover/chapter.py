from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.cover.shelter import COVER_IN_MELEE

CHAPTER = Chapter(settings=(COVER_IN_MELEE,))
