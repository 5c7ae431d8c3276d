"""What came of a step, for the steps of one run to be summarised together."""

from dataclasses import dataclass

from rules.combat.play import Play


@dataclass(frozen=True)
class News:
    text: str = ""
    # For other sides, so it names no number or gear.
    public: str = ""

    def __add__(self, more: "News") -> "News":
        return News(f"{self.text} {more.text}".strip(), f"{self.public} {more.public}".strip())

    @classmethod
    def for_all(cls, text: str) -> "News":
        return cls(text, text)

    def tell(self, play: Play) -> None:
        play.summarise(self.text, self.public)
