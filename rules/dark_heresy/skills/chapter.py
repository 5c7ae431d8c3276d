from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.skills.stat_tests import test

CHAPTER = Chapter(actions=(test,))
