"""Sound notes in a transcript: "[applause]", "(Laughter)"."""

from collections.abc import Iterator, Sequence

from subtool.core.cue import Word
from subtool.core.words import has_final_mark

_LONGEST = {"[": 12, "(": 4}
_CLOSING = {"[": "]", "(": ")"}
_OWN_TIME = 600  # ms between the speech around a note, if it is to have a caption of its own


def _is_between_sentences(words: Sequence[Word], start: int) -> bool:
    return (
        not start
        or words[start].turn
        or has_final_mark(before := words[start - 1].text)
        or before[-1] in ")]"
    )


def find_notes(words: Sequence[Word]) -> Iterator[range]:
    """Round brackets also hold spoken asides, so they count only as a short sentence with no full stop."""
    free = 0
    for start, word in enumerate(words):
        if (mark := word.text[0]) in _LONGEST and start >= free:
            ahead = range(start, min(start + _LONGEST[mark], len(words)))
            stop = next((at + 1 for at in ahead if _CLOSING[mark] in words[at].text), start)
            label = (
                word.text[1:2].isupper()
                and _is_between_sentences(words, start)
                and not has_final_mark(words[stop - 1].text)
            )
            if (
                stop > start
                and words[stop - 1].text.rstrip(".,").endswith(_CLOSING[mark])
                and (mark == "[" or label)
            ):
                yield range(start, stop)
                free = stop


def note_edges(words: Sequence[Word]) -> Iterator[int]:
    """Where captions part around notes. One inside a sentence, or with no time of its own, stays put."""
    for note in find_notes(words):
        start = words[note.start - 1].end if note.start else 0
        if _is_between_sentences(words, note.start) and (
            note.stop == len(words) or words[note.stop].start - start >= _OWN_TIME
        ):
            yield from (note.start, note.stop)
