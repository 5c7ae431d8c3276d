from rules.dark_heresy.chapter import Chapter

CHAPTER = Chapter.joined()
