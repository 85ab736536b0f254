"""Existing cues, opened up so that the search can lay their text out again between their neighbours."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from subtool.core.edits.identifying import in_cue
from subtool.core.edits.reflowing import has_dashes, running_words, with_marks, without_dashes
from subtool.core.model.cue import Cue, Extras, SpeakerLook, Word
from subtool.core.model.document import Document
from subtool.core.model.guide import Guide
from subtool.core.model.place import KARAOKE, TAGGED, extra
from subtool.core.text.direction import MARKS, usual_marks
from subtool.core.text.looks import turn_lines, with_looks, without_looks
from subtool.core.text.spelling import respell
from subtool.core.text.spoken import spoken_before
from subtool.core.text.words import locate_words, spread_times
from subtool.core.timecode import on_frame
from subtool.engine.search.scheduler import Scheduler

_LOOK_BACK = 3  # cues, since one that overlaps may end after those that follow it


def opens_with_dash(cue: Cue) -> bool:
    """A dash that marks a new speaker who has the cue to themselves."""
    turns = [turn for _, _, turn in locate_words(cue.text)]
    return turns[:1] == [True] and not any(turns[1:])


def is_on_speech(cue: Cue) -> bool:
    return bool(cue.spoken) and cue.spoken[0].start < cue.end and cue.spoken[-1].end > cue.start


def may_come_sooner(cue: Cue, document: Document) -> bool:
    """Only the speech can say that a cue may come in sooner. Karaoke counts from the cue's start."""
    has_word_times = bool(document.media) or document.transcript.timing != "passage"
    return is_on_speech(cue) and has_word_times and extra(cue, TAGGED) != KARAOKE


@lru_cache(512)  # Fix opens a cue to ask the models about it, and again for each way to repair it
def _words(cue: Cue, keeps_in_time: bool) -> Sequence[Word]:
    """The words of the text, timed so that they fill the cue, or else from when they were said."""
    words = running_words(cue if is_on_speech(cue) or not cue.spoken else replace(cue, spoken=()))
    if not words:
        return []
    if opens_with_dash(cue):
        words[0] = respell(
            words[0], cue.text[: locate_words(cue.text)[0][0]].lstrip(f" {MARKS}") + words[0].text
        )
    typed = sum(word.start == word.end for word in words)  # such words were never said, but must be read
    if typed <= 1 and not keeps_in_time:
        return words
    if len(words) > 1 and (typed > 1 or not cue.start < words[1].start <= words[-1].start < cue.end):
        words = spread_times(words, cue.start, cue.end)
    words[0] = words[0].at(cue.start, words[0].end)
    words[-1] = words[-1].at(words[-1].start, min(max(words[-1].end, words[-1].start), cue.end))
    return words


def _word_looks(cue: Cue, words: Sequence[Word], guide: Guide) -> Iterator[SpeakerLook]:
    """Give each word its speaker's look. Only a turn's first has a label, and a dash that marks a change."""
    looks, look, unlabelled = iter(cue.looks), SpeakerLook(), without_looks(cue).unlabelled
    for at, word in enumerate(words):
        look = replace(look, dash="", label="")
        if at == 0 or word.turn:
            look = next(looks, SpeakerLook(word.speaker))
            label = "" if look.speaker in unlabelled else look.label
            look = replace(look, dash=look.dash if guide.marks_changes else "", label=label)
        yield look


def _extras(cues: Sequence[Cue]) -> Extras:
    """Those of the first cue, and any other kinds from the rest."""
    first, *others = cues
    known = dict(first.extras)
    more = {key: value for cue in others for key, value in cue.extras if key not in known}
    return (*first.extras, *more.items())


class Excerpt:
    def __init__(self, document: Document, span: range, keeps_in_times: bool = True) -> None:
        """Unless it `keeps_in_times`, the cues after the first are timed afresh by their speech."""
        self.cues = document.cues[span.start : span.stop]
        self._keeps_in_times = keeps_in_times
        first, scheduler = self.cues[0], Scheduler.of(document)
        earliest = first.start
        if may_come_sooner(first, document):
            before = document.cues[max(span.start - _LOOK_BACK, 0) : span.start]
            free = max((cue.end + scheduler.gap for cue in before), default=0)
            earliest = min(max(free, first.spoken[0].start - scheduler.lead), first.start)
        if span.stop < len(document.cues):
            latest = document.cues[span.stop].start - scheduler.gap
        else:
            latest = max(Scheduler.within_media(document).latest, self.cues[-1].end)
        self.scheduler = replace(scheduler, earliest=earliest, latest=latest, hold=0)

    # Most repairs only change times, so the words wait until they are asked for.
    @cached_property
    def _plain(self) -> list[Cue]:
        return [without_looks(cue) for cue in self.cues]

    @cached_property
    def _texts(self) -> list[Sequence[Word]]:
        return [_words(cue, self._keeps_in_times or at == 0) for at, cue in enumerate(self._plain)]

    @cached_property
    def _looks(self) -> list[SpeakerLook]:
        """The look of each word, if any of the cues has looks."""
        if not any(cue.looks for cue in self.cues):
            return []
        both = zip(self.cues, self._texts, strict=True)
        return [look for cue, text in both for look in _word_looks(cue, text, self.scheduler.guide)]

    @cached_property
    def words(self) -> list[Word]:
        """The words of all the cues, each with the dash and the label that will stand before it."""
        words = [word for text in self._texts for word in text]
        if not self._looks:
            return words
        both = zip(words, self._looks, strict=True)
        return [replace(word, label=look.dash + look.label) for word, look in both]

    @cached_property
    def _offsets(self) -> list[int]:
        return [0, *accumulate(map(len, self._texts))]

    def _owner(self, word: int) -> int:
        return min(bisect_right(self._offsets, word), len(self.cues)) - 1

    def _spoken_edge(self, word: int) -> int:
        at = self._owner(word)
        inside = word - self._offsets[at]
        before = sum(len(cue.spoken) for cue in self.cues[:at])
        return before + (spoken_before(self._plain[at], inside) if inside else 0)

    def _owners(self, start: int, stop: int) -> Sequence[Cue]:
        """The cues that held these words."""
        return self._plain[self._owner(start) : self._owner(stop - 1) + 1]

    def _fitted(self, cues: list[Cue]) -> list[Cue]:
        """More parts than the time can hold share it, rather than run into the next cue."""
        start, end, latest = cues[0].start, cues[-1].end, self.scheduler.latest
        if not start + 2 * len(cues) < latest < end:
            return cues

        def squeezed(time: int) -> int:
            return on_frame(start + (time - start) * (latest - start) // (end - start), self.scheduler.fps)

        return [replace(cue, start=squeezed(cue.start), end=squeezed(cue.end)) for cue in cues]

    def _heir(self, made: Cue, owners: Sequence[Cue], spoken: tuple[Word, ...], id: int) -> Cue:
        """Give a new cue all that the engine does not decide, from the cues that held its words."""
        first = self._plain[0]
        return replace(
            first,
            start=made.start,
            end=made.end,
            text=made.text,
            spans=made.spans,
            speaker=made.speaker or first.speaker,
            line_speakers=made.line_speakers,
            spoken=spoken,
            edited=any(old.edited for old in owners),
            typed=any(old.typed for old in owners),
            unlabelled=tuple(speaker for old in owners for speaker in old.unlabelled),
            extras=_extras(owners),
            sources=tuple(dict.fromkeys(source for old in owners for source in old.sources)),
            pending=next((old.pending for old in owners if old.pending), ""),
            id=id,
        )

    def _with_marks(self, cues: list[Cue], made: Sequence[Cue]) -> list[Cue]:
        """Give new cues the direction marks of the old, and dashes only if those had any."""
        if not any(map(has_dashes, self._plain)):  # their speakers are told apart by labels or colours
            shared = [any(word.turn for word in new.spoken[1:]) for new in made]
            cues = [
                without_dashes(cue) if is_shared else cue for cue, is_shared in zip(cues, shared, strict=True)
            ]
        return with_marks(cues, usual_marks(cue.text for cue in self.cues))

    def _with_looks(self, cue: Cue, start: int, stop: int) -> Cue:
        """Give a new cue the looks that these words of it had."""
        if not self._looks:
            return cue
        looks = [self._looks[at] for at in range(start, stop) if at == start or self.words[at].turn]
        return with_looks(cue, in_cue(cue, looks[: len(turn_lines(cue))], self.scheduler.guide))

    def adopt(self, made: Sequence[Cue], reworded: bool = False) -> tuple[Cue, ...]:
        """Give cues made from these words the speech, ids, position and extras of those that they replace."""
        spoken = tuple(word for cue in self.cues for word in cue.spoken)
        stops = [0, *accumulate(len(cue.spoken) for cue in made)]
        edges = [0, *map(self._spoken_edge, stops[1:-1]), len(spoken)]
        cues: list[Cue] = []
        for cue, own, (start, stop) in zip(made, pairwise(stops), pairwise(edges), strict=True):
            owners = self._owners(*own)
            is_first_part = not cues or self._owner(own[0] - 1) != self._owner(own[0])
            # What is cut from an imported cue is kept, so that it can be put back.
            said = spoken[start:stop]
            if reworded and not spoken:
                said = tuple(replace(word, label="") for word in cue.spoken)
            cues.append(self._heir(cue, owners, said, owners[0].id if is_first_part else cue.id))
        cues = list(map(self._with_looks, self._with_marks(cues, made), stops, stops[1:]))
        last = self.cues[-1]
        # The out-time is somebody's choice: it moves only as far as the guide demands.
        longest = cues[-1].start + self.scheduler.guide.max_duration
        limit = self.scheduler.last_frame(min(self.scheduler.latest, longest))
        cues[-1] = replace(cues[-1], end=max(cues[-1].end, min(last.end, limit)))
        return tuple(self._fitted(cues))
