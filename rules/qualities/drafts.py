"""A quality as a GM has it so far: each part in words, or else what is wrong with it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.errors import Invalid
from rules.qualities.doubts import doubts
from rules.qualities.lexicon import Lexicon, squeezed
from rules.qualities.quality import PARTS, Quality, Sort
from rules.qualities.reading import MAX_NAME, MAX_PARTS, read_quality
from rules.qualities.vocabulary import Vocabulary
from rules.qualities.wording import SORTS, parts_in_words
from rules.qualities.writing import write_quality

# Stands in for a name or sort that cannot be read, so that the rest can be.
_UNNAMED = {"name": "This quality", "sort": Sort.WEAPON.value}


@dataclass(frozen=True)
class Draft:
    # Without whatever could not be read.
    quality: Quality
    # These two are by part, as in `lines.0`. A problem may name a field too: `lines.0.target`.
    words: Mapping[str, str]
    problems: Mapping[str, str]
    # The game's own that it would take the place of.
    replaces: Quality | None

    def finished(self) -> Quality:
        if self.problems:
            raise Invalid(self.problems)
        return self.quality


def draft(written: Mapping[str, Any], game: Lexicon, others: Sequence[Quality] = ()) -> Draft:
    """`game` has only the game's own, and `others` are the rest of the campaign's."""
    quality, places, problems = salvaged(written, game.vocabulary)
    lexicon = game.with_house([*others, quality])
    if clash := next(_clashes(quality, game, others), ""):
        problems.setdefault("name", clash)
    if not (problems.keys() - {"name"} or quality.automated or quality.reminder):
        problems["reminder"] = "Say what it does: add a part, or write a reminder."
    quality = lexicon.namesake(quality) or quality
    problems = {places.get(name, name): doubt for name, doubt in doubts(quality, lexicon).items()} | problems
    words = {places[name]: sentence for name, sentence in parts_in_words(quality, lexicon).items()}
    return Draft(quality, words, problems, None if "name" in problems else game.namesake(quality))


def salvaged(written: Mapping[str, Any], words: Vocabulary) -> tuple[Quality, dict[str, str], dict[str, str]]:
    """All of it that can be read, where each of those parts was written, and why the rest cannot be."""
    head = {key: value for key, value in written.items() if key not in PARTS}
    problems = _errors(head, words)
    faulty = {name.partition(".")[0] for name in problems}
    kept: dict[str, Any] = _UNNAMED | {key: value for key, value in head.items() if key not in faulty}
    places = {}
    for kind in PARTS:
        parts, kept[kind] = written.get(kind) or [], []
        if not isinstance(parts, list) or len(parts) > MAX_PARTS:
            problems |= _errors(_UNNAMED | {kind: parts}, words)
            continue
        for place, part in enumerate(parts):
            errors = _errors(_UNNAMED | {kind: [part]}, words)
            problems |= {name.replace(".0", f".{place}", 1): text for name, text in errors.items()}
            if not errors:
                places[f"{kind}.{len(kept[kind])}"] = f"{kind}.{place}"
                kept[kind].append(part)
    return replace(read_quality(kept, words), house=True), places, problems


def _errors(written: Mapping[str, Any], words: Vocabulary) -> dict[str, str]:
    """It has to be readable as it will be stored, too."""
    try:
        read_quality(write_quality(read_quality(written, words)), words)
    except Invalid as invalid:
        return invalid.errors
    return {}


def _clashes(quality: Quality, game: Lexicon, others: Sequence[Quality]) -> Iterator[str]:
    name, lexicon = quality.name, game.with_house(others)
    if not set(name).isdisjoint("()"):
        yield "Leave the brackets off the name, and choose what goes in them."
    if not set(name).isdisjoint(",;"):
        yield "Leave out commas and semicolons, which part one quality from the next on an item."
    if len(quality.key) > MAX_NAME:
        yield "Use a shorter name."
    for other in others:
        if squeezed(other.name) == squeezed(name):
            yield f"This campaign already has {other.name}."
    if (theirs := lexicon.namesake(quality)) and theirs.house:
        yield f"That is another name for this campaign’s {theirs.name}."
    elif theirs and theirs.coded:
        yield f"{theirs.name} is built into the rules, so it cannot be replaced. Choose another name."
    elif theirs and theirs.sort.personal != quality.sort.personal:
        yield f"The game has {theirs.name} among its {SORTS[theirs.sort].many.lower()}. Choose another name."
    if not theirs and (read := lexicon.meant(name, personal=True)) and read.rating is not None:
        yield f"That would be read as {read.label}. Choose another name."
