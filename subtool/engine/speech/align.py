"""Forced alignment: the time of each word of a transcript."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from subtool.core.cue import Word
from subtool.core.language import Language
from subtool.core.progress import Progress
from subtool.core.words import spread_times
from subtool.engine.sentence_ends import sentences
from subtool.engine.speech.acoustic import AcousticModel
from subtool.engine.speech.spelling import spell
from subtool.engine.speech.viterbi import Frames, Path, Place

Times = list[Place | None]

# The model marks a letter a little after it begins, and stops marking a word before its sound has died.
_LAG, _TAIL = 40, 60
_LONGEST_SENTENCE = 60
_CLEAR = 3.0  # misfit a letter, below which a word counts as heard
_FRAMES_A_LETTER = 2.0  # nobody speaks faster
_NOTE_MS_A_LETTER = 70


def _runs_without(times: Times) -> Iterator[range]:
    start = 0
    for missing, run in groupby(times, lambda time: time is None):
        stop = start + len(list(run))
        if missing:
            yield range(start, stop)
        start = stop


def _between(times: Times, run: range, end: int) -> tuple[int, int]:
    """The free stretch around a run of words that have no time."""
    before = times[run.start - 1] if run.start else None
    after = times[run.stop] if run.stop < len(times) else None
    return before[1] if before else 0, after[0] if after else end


def _frames(
    spelt: list[list[int]], openers: set[int], heard: Frames, model: AcousticModel, progress: Progress
) -> tuple[Times, float]:
    """Each word's frames, and the share of the letters that were found without being forced."""

    def path(run: range, start: int, stop: int, forced: bool) -> Times:
        gates = {0, *(index - run.start for index in run if index in openers)}
        found = Path(spelt[run.start : run.stop], gates, model.blank, model.space, heard.shape[1]).frames(
            heard[start:stop], forced, lambda: progress("Aligning", 1)
        )
        return [span and Place(span.start + start, span.stop + start, span.misfit) for span in found]

    frames = path(range(len(spelt)), 0, len(heard), forced=False)
    matched = sum(
        len(letters)
        for letters, span in zip(spelt, frames, strict=True)
        if span and span.misfit < _CLEAR * len(letters)
    )
    # What the free pass jumped over may be speech under music or in another accent: try it where it would be.
    for run in list(_runs_without(frames)):
        start, stop = _between(frames, run, len(heard))
        if stop - start >= _FRAMES_A_LETTER * sum(len(spelt[index]) for index in run):
            frames[run.start : run.stop] = path(run, start, stop, forced=True)
    return frames, matched / sum(map(len, spelt))


def align(
    words: Sequence[Word], heard: Frames, language: Language, model: AcousticModel, progress: Progress
) -> tuple[list[Word], float]:
    """The words with their times, and the share of the text that was clearly heard."""
    spelt = spell(words, model.letters, language)
    spoken = [index for index, letters in enumerate(spelt) if letters]
    # Where punctuation does not show the pauses, any gap may be one.
    starts = {
        at
        for sentence in sentences(words, language)
        for at in sentence
        if len(sentence) > _LONGEST_SENTENCE or words[sentence[-1]].text[-1].isalnum()
    }
    starts |= {at for at, word in enumerate(words) if word.turn or not words[at - 1].text[-1].isalnum()}
    openers = {at for at, index in enumerate(spoken) if index in starts or not spelt[index - 1]}
    times: Times = [None] * len(words)
    share = 0.0
    if spoken and len(heard):
        frames, share = _frames([spelt[index] for index in spoken], openers, heard, model, progress)
        for index, span in zip(spoken, frames, strict=True):
            times[index] = span and Place(
                max(round(span.start * model.frame_ms) - _LAG, 0), round(span.stop * model.frame_ms)
            )
    timed = [
        replace(word, start=time[0], end=time[1]) if time else word
        for word, time in zip(words, times, strict=True)
    ]
    end = round(len(heard) * model.frame_ms)
    for run in _runs_without(times):
        start, stop = _between(times, run, end)
        length = _NOTE_MS_A_LETTER * sum(len(words[index].text) + 1 for index in run)
        timed[run.start : run.stop] = spread_times(
            words[run.start : run.stop], min(start, stop), min(start + length, stop)
        )
    followers = [*(word.start for word in timed[1:]), end]
    return [
        replace(word, end=max(min(word.end + _TAIL, following), word.start))
        for word, following in zip(timed, followers, strict=True)
    ], share
