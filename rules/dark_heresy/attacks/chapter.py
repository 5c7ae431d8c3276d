from rules.dark_heresy.attacks import pinning
from rules.dark_heresy.chapter import Chapter

CHAPTER = Chapter(actions=(pinning.resist_pinning,), turn_ends=(pinning.offer_recovery,))
