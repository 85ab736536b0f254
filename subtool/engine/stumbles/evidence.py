"""What the form of a run of words adds to the network's chances that they are a stumble."""

from collections.abc import Iterator, Sequence

from subtool.engine.stumbles.runs import TRAILING_OFF, Utterance

LIKELY = 0.5
_LIKELY_STUTTER = 0.3  # for a repeat that ends on a word which is never rightly said twice
_LIKELY_UNFINISHED = 0.1  # for words that stop where no phrase does, and are then begun again
_LONGEST_TRY = 4


def _tries(stop: int) -> Iterator[int]:
    """Where a try that ends here may have begun, nearest first."""
    return reversed(range(max(stop - _LONGEST_TRY, 0), stop))


def _stutters(utterance: Utterance, chances: Sequence[float]) -> Iterator[range]:
    """Exact repeats: "[of the,] of the", "[different, uh,] different car", "[we are,] we are"."""
    said, language = utterance.said, utterance.language
    for stop, (word, last) in enumerate(zip(utterance.words, said, strict=True), 1):
        again = utterance.next_full(stop)
        is_unfinished = word.text.endswith(",") and last in language.no_comma_after
        may_be_meant = last in language.meant_twice and last not in language.stutters
        for start in _tries(stop):
            if said[start:stop] != said[again : again + stop - start]:
                continue
            needed = _LIKELY_UNFINISHED if is_unfinished and stop - start > 1 else _LIKELY_STUTTER
            if (is_unfinished or not may_be_meant) and max(chances[start:stop]) >= needed:
                yield range(start, stop)


def _restarts(utterance: Utterance, chances: Sequence[float]) -> Iterator[range]:
    """Tries that break off and are begun again: "[a little f-] a few", "[it's a,] it's been"."""
    said, language = utterance.said, utterance.language
    determiners = (language.determiners & language.stutters) - language.no_comma_before
    for stop, word in enumerate(utterance.words[:-1], 1):
        text = word.text.removesuffix(",")
        is_cut_short = text.endswith(("-", "'")) and text[-2:-1].isalpha()
        dangles = said[stop - 1] in determiners and word.text.endswith((",", *TRAILING_OFF))
        if not (is_cut_short or dangles):
            continue
        again = said[utterance.next_full(stop) :][:1]
        start = next((at for at in _tries(stop - 1) if said[at] in again), None)
        if start is None or not all(word.text[-1].isalnum() for word in utterance.words[start : stop - 1]):
            continue
        if chances[stop - 1] >= _LIKELY_UNFINISHED and (is_cut_short or chances[start] >= _LIKELY_UNFINISHED):
            yield range(start, stop)


def with_evidence(utterance: Utterance, chances: Sequence[float]) -> list[float]:
    """Make the chances agree within a filler ("you know"), and raise those of stutters and restarts."""
    said, raised = utterance.said, list(chances)
    for at in range(len(said) - 1):
        if " ".join(said[at : at + 2]) in utterance.language.fillers:
            raised[at] = raised[at + 1] = (chances[at] + chances[at + 1]) / 2
    for span in _stutters(utterance, chances):
        raised[span.start : span.stop] = [max(raised[at], LIKELY) for at in span]
    for span in _restarts(utterance, chances):
        raised[span.start : span.stop] = [1.0] * len(span)
    return raised
