from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.qualities import corrosion, lingering, snares, stuns, vengeance

CHAPTER = Chapter.joined(
    corrosion.CHAPTER, lingering.CHAPTER, snares.CHAPTER, stuns.CHAPTER, vengeance.CHAPTER
)
