from rules.dark_heresy.chapter import Chapter
from rules.dark_heresy.movement.falling import fall

CHAPTER = Chapter(actions=(fall,))
