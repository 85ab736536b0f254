"""From each word's chance to the words that go."""

from collections.abc import Iterable, Iterator, Sequence

from subtool.engine.stumbles.doubts import DOUBTS
from subtool.engine.stumbles.evidence import LIKELY, with_evidence
from subtool.engine.stumbles.openings import idle_openings
from subtool.engine.stumbles.pauses import is_filled_pause
from subtool.engine.stumbles.runs import Run, Utterance

_LONGEST_RUN = 30


def runs_of(places: Iterable[int]) -> list[range]:
    """Indices, gathered into ranges of consecutive ones."""
    runs: list[range] = []
    for at in sorted(places):
        start = runs.pop().start if runs and runs[-1].stop == at else at
        runs.append(range(start, at + 1))
    return runs


def _may_be_stranded(run: Run) -> bool:
    """A preposition said twice with no mark between, as in "what we pay [for] for fun"."""
    prepositions = run.language.no_line_end & run.language.no_comma_before
    if " ".join(run.utterance.said[run.span.start - 1 : run.span.stop]) in run.language.never_stranded:
        return False
    return len(run.span) == 1 and run.is_one_word_repeated and run.text(run.span.start) in prepositions


def _is_sure(run: Run, chances: Sequence[float]) -> bool:
    """A plain repeat needs less certainty than a false start, whose edges must be clear too."""
    repeat, false_start = run.language.stumble_chances
    inside = [chances[at] for at in run.span]
    if _may_be_stranded(run):
        return min(inside) >= false_start
    if run.is_plain_repeat:
        return sum(inside) / len(inside) >= repeat
    beside = [chances[at] for at in (run.span.start - 1, run.span.stop) if 0 <= at < len(chances)]
    return min(inside) >= false_start and max(beside, default=0) <= 1 - false_start


def _goes(run: Run, chances: Sequence[float]) -> bool:
    return _is_sure(run, chances) and not any(doubt(run) for doubt in DOUBTS)


def _harmless_parts(run: Run, chances: Sequence[float]) -> Iterator[range]:
    """The fillers and exact repeats within a run that must not go whole."""
    utterance = run.utterance
    for part in runs_of(utterance.empty.intersection(run.span)):
        if _goes(Run(utterance, part), chances):
            yield part
    start = run.span.start
    while start < run.span.stop:
        is_inside_a_filler = {start - 1, start} <= utterance.empty
        stops = () if is_inside_a_filler else range(start + 1, min(start + _LONGEST_RUN, run.span.stop) + 1)
        parts = (Run(utterance, range(start, stop)) for stop in stops)
        repeats = (part for part in parts if part.attempt and part.is_plain_repeat)
        if found := next((part.span for part in repeats if _goes(part, chances)), None):
            yield found
        start = found.stop if found else start + 1


def stumbles_in(utterance: Utterance, chances: Sequence[float] | None) -> list[range]:
    """The runs of words that go. Without chances, only filled pauses do."""
    places = range(len(utterance.words))
    pauses = {at for at in places if is_filled_pause(utterance, at)}
    if chances is None or len(pauses) == len(places):
        return runs_of(pauses)
    chances = with_evidence(utterance, chances)
    likely = {at for at in places if chances[at] >= LIKELY}
    look_alikes = {at for at in places if utterance.said[at] in utterance.language.filled_pauses} - pauses
    going = (pauses & likely) | idle_openings(utterance)
    for span in runs_of(likely - look_alikes):
        run = Run(utterance, span)
        parts = [span] if _goes(run, chances) else _harmless_parts(run, chances)
        going.update(at for part in parts for at in part)
    return runs_of(going)
