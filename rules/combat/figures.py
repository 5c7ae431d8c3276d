"""Qualities in a play: lines that the working names and the form can untick, switches, and reminders."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules.combat.inputs import Pick
from rules.combat.play import USING, WITHOUT, Consideration, Play
from rules.modifiers import Term, total
from rules.qualities.quality import Operation, Step
from rules.qualities.reminders import reminders
from rules.qualities.situation import Adjustment, Situation, in_order

# The key of the reference's rule, and of an attack's input.
QUALITIES, SWITCHES = "qualities", "switches"


@dataclass(frozen=True)
class Figure:
    start: int
    # Each names its quality.
    terms: tuple[Term, ...] = ()

    @property
    def value(self) -> int:
        return self.start + total(self.terms)


def figure(
    play: Play, situation: Situation, target: str, start: int = 0, *, also: Iterable[Adjustment] = ()
) -> Figure:
    """As the runner left it. Someone who may not know the bearer's qualities is shown none of them."""
    label, worked = situation.lexicon.vocabulary.targets[target].label, Figure(start)
    shown = play.knows(situation.bearer)
    for adjustment in in_order([*situation.adjustments(target), *also]):
        term = adjustment.term(worked.value)
        if not term.amount:
            continue
        box, offered = _tick_box(adjustment, term, label), bool(adjustment.offered)
        applied = not offered
        if shown:
            applied = box.label in (play[USING] or ()) if offered else box.label not in (play[WITHOUT] or ())
            play.considerations[box.label] = Consideration(box, offered, applied)
        if applied:
            worked = replace(worked, terms=(*worked.terms, term))
    return worked


def terms_on(situation: Situation, target: str) -> tuple[list[Term], list[Term]]:
    """For a test, which `Play.prepare` lets the runner untick: those that apply, and those on offer."""
    found = situation.adjustments(target)
    return [each.term() for each in found if not each.offered], [
        each.term() for each in found if each.offered
    ]


def defences(play: Play, attack: Situation, target: str) -> Term:
    """What the foe's qualities do to the attacker's test. Only the foe's side is told which they are."""
    defence = attack.for_foe()
    terms = [each for each in terms_on(defence, target)[0] if each.amount]
    if terms:
        names = ", ".join(each.label for each in terms)
        say_once(play, f"Against {defence.bearer}: {names}.", defence)
    return Term("target’s defences", total(terms))


def switches_input(situation: Callable[[Play], Situation]) -> Pick:
    """Skip it when it has no options."""
    return Pick(SWITCHES, "Using", options=lambda play: situation(play).switchable, many=True)


def remind(play: Play, situation: Situation, *steps: Step) -> None:
    """Of whatever may bear on these steps, and is left to the table."""
    held = None if situation.defending or not situation.used else situation.weapon
    for text in reminders(situation.lexicon, situation.bearer, held, steps):
        say_once(play, text, situation)


def say_once(play: Play, text: str, situation: Situation) -> None:
    """To the bearer's side, however many hits there are."""
    before = len(play.lines)
    play.say(text, situation.bearer.audience, rule=QUALITIES)
    if play.lines[before] in play.lines[:before]:
        del play.lines[before:]


def _tick_box(adjustment: Adjustment, term: Term, label: str) -> Term:
    if adjustment.operation in (Operation.ADD, Operation.MULTIPLY):
        return replace(term, label=f"{label} from {term.label}")
    limit = adjustment.operation.replace("_", " ")
    return Term(f"{term.label}: {label} {limit} {adjustment.applied(adjustment.amount)}", 0)
